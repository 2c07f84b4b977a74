"""Open pages in a real Chromium, and save them in each of the ways that a person can.

The pages are served on 127.0.0.1 beside real copies of KaTeX and MathJax. No other host resolves.
"""

import os
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

#: Debian's libjs-katex and libjs-mathjax, and MathJax 3, whose folder `.ci/run` names.
LIBRARIES = {
    "katex": Path("/usr/share/javascript/katex"),
    "mathjax2": Path("/usr/share/javascript/mathjax"),
    "mathjax3": Path(os.environ.get("ORACLE_MATHJAX_3", "/usr/share/nodejs/mathjax-full/es5")),
}

#: AtCoder wraps each <var> in the delimiters that the typesetters look for.
_MARK_VARIABLES = r"""document.querySelectorAll("var").forEach(
    v => v.innerHTML = "\\(" + v.innerHTML + "\\)");"""
_DELIMITERS = r"""[["$$$", "$$$"], ["\\(", "\\)"], ["$", "$"]]"""
_SKIPPED = """["script", "style", "textarea", "code"]"""


def _mathjax2(output):
    return f"""<script>{_MARK_VARIABLES}</script>
<script type="text/x-mathjax-config">
MathJax.Hub.Config({{jax: ["input/TeX", "output/{output}"], messageStyle: "none",
  extensions: ["tex2jax.js", "MathEvents.js", "MathMenu.js", "AssistiveMML.js"],
  TeX: {{extensions: ["AMSmath.js", "AMSsymbols.js"]}}, "HTML-CSS": {{imageFont: null}},
  tex2jax: {{inlineMath: {_DELIMITERS}, skipTags: {_SKIPPED}}}}});
MathJax.Hub.Register.StartupHook("End", () => {{ window.isTypeset = true; }});
</script><script src="/mathjax2/MathJax.js"></script>"""


def _mathjax3(output):
    return f"""<script>{_MARK_VARIABLES}
MathJax = {{tex: {{inlineMath: {_DELIMITERS}}}, options: {{skipHtmlTags: {_SKIPPED}}}, startup: {{
  pageReady: () => MathJax.startup.defaultPageReady().then(() => window.isTypeset = true)}}}};
</script><script src="/mathjax3/tex-{output}.js"></script>"""


#: For each typesetter, its library and the markup that runs it from the end of a page.
TYPESETTERS = {
    "KaTeX": (
        "katex",
        f"""<link rel="stylesheet" href="/katex/katex.min.css">
<script src="/katex/katex.min.js"></script><script src="/katex/contrib/auto-render.js"></script>
<script>{_MARK_VARIABLES}
renderMathInElement(document.body, {{ignoredTags: {_SKIPPED}, throwOnError: false,
  delimiters: {_DELIMITERS}.map(([left, right]) => ({{left, right, display: false}}))}});
window.isTypeset = true;</script>""",
    ),
    "MathJax 2, HTML-CSS": ("mathjax2", _mathjax2("HTML-CSS")),
    "MathJax 2, CommonHTML": ("mathjax2", _mathjax2("CommonHTML")),
    "MathJax 2, SVG": ("mathjax2", _mathjax2("SVG")),
    "MathJax 2, MathML": ("mathjax2", _mathjax2("NativeMML")),
    "MathJax 3, CommonHTML": ("mathjax3", _mathjax3("chtml")),
    "MathJax 3, SVG": ("mathjax3", _mathjax3("svg")),
    "none": ("", "<script>window.isTypeset = true;</script>"),
}


def chromium(binary, driver):
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in ("headless", "disable-gpu", "disable-background-networking", "no-first-run"):
        options.add_argument(f"--{flag}")
    options.add_argument("--no-proxy-server")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def saved_forms(browser, page, typesetter):
    """Return the bytes of a page as it is served, rendered, saved as MHTML and copied."""
    start, end, rest = page.rpartition("</body>")
    served = f"{start}{TYPESETTERS[typesetter][1]}{end}{rest}".encode()
    with _serving(served) as address:
        browser.get(address)
        WebDriverWait(browser, 60, 0.05).until(lambda _: _evaluate(browser, "window.isTypeset"))
        return {
            "served": served,
            "rendered": _evaluate(browser, "document.documentElement.outerHTML").encode(),
            "mhtml": browser.execute_cdp_cmd("Page.captureSnapshot", {})["data"].encode(),
            "pasted": _copied_text(browser).encode(),
        }


def _evaluate(browser, expression):
    return browser.execute_script(f"return {expression}")


def _copied_text(browser):
    """Press Ctrl-A and Ctrl-C on the page, and Ctrl-V in an empty text box."""
    ActionChains(browser).key_down(Keys.CONTROL).send_keys("ac").key_up(Keys.CONTROL).perform()
    browser.execute_script("document.body.innerHTML = '<textarea></textarea>'")
    box = browser.find_element("tag name", "textarea")
    box.send_keys(Keys.CONTROL, "v")
    return box.get_property("value")


@contextmanager
def _serving(page):
    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/task":
                super().do_GET()
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)

        def translate_path(self, path):
            library, _, rest = path.partition("?")[0].lstrip("/").partition("/")
            return str(LIBRARIES[library] / rest) if library in LIBRARIES else ""

        def log_message(self, *arguments):
            """Keep requests out of the test's output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/task"
        finally:
            server.shutdown()
            thread.join()
