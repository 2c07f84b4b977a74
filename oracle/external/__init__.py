"""Problems made of other people's programs: the user's own, or a folder of testcase.ac."""
