"""The forms of a report: terminal, JSON, JUnit and HTML. Users' text stays text in all of them."""
