"""One task of our own, in a page that is built as each site builds its pages."""

_FRAME = """<!DOCTYPE html><html><head><meta charset="utf-8"><title>{title}</title></head><body>
<nav><a href="https://codeforces.com/blog">Discuss</a> <a href="https://atcoder.jp/">Elsewhere</a></nav>
{body}</body></html>"""

ATCODER = _FRAME.format(
    title="B - Widest Gap",
    body=r"""<div><span class="h2">B - Widest Gap</span></div>
<p>Time Limit: 3 sec / Memory Limit: 256 MiB</p>
<div id="task-statement"><span class="lang">
<span class="lang-ja" style="display: none"><h3>制約</h3><ul><li><var>N = 7</var></li></ul></span>
<span class="lang-en"><p>Score : <var>200</var> points</p>
<section><h3>Problem Statement</h3>
<p>Find the greatest difference between two of <var>N</var> numbers.</p></section>
<section><h3>Constraints</h3><ul>
<li><var>2 \leq N \leq 5</var></li>
<li><var>0 \leq A_i \leq 2 \cdot 10^9</var></li>
<li>All input values are integers.</li></ul></section>
<section><h3>Input</h3><p>The input is given from Standard Input in the following format:</p>
<pre><var>N</var>
<var>A_1</var> <var>A_2</var> <var>\ldots</var> <var>A_N</var>
</pre></section>
<section><h3>Output</h3><p>Print the answer.</p></section>
<section><h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>3
1 4 9
</pre></section>
<section><h3>Sample Output 1 <span class="btn btn-copy">Copy</span></h3><pre>8
</pre><p>Take the first number from the last one.</p></section>
</span></span></div>
<footer><div>Rule</div><div>Glossary</div></footer>""",
)

CODEFORCES = _FRAME.format(
    title="Problem - B - Codeforces",
    body=r"""<div class="problem-statement"><div class="header">
<div class="title">B. Widest Gap</div>
<div class="time-limit"><div class="property-title">time limit per test</div>3 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div>
<div class="output-file"><div class="property-title">output</div>standard output</div></div>
<div><p>Find the greatest difference between two of $$$N$$$ numbers.</p></div>
<div class="input-specification"><div class="section-title">Input</div>
<p>The first line contains one integer $$$N$$$ ($$$2 \le N \le 5$$$).</p>
<p>The second line contains $$$N$$$ integers $$$A_1, A_2, \ldots, A_N$$$
($$$0 \le A_i \le 2 \cdot 10^9$$$).</p></div>
<div class="output-specification"><div class="section-title">Output</div>
<p>Print the answer.</p></div>
<div class="sample-tests"><div class="section-title">Example</div><div class="sample-test">
<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">3</div><div class="test-example-line">1 4 9</div></pre></div>
<div class="output"><div class="title">Output<div class="input-output-copier">Copy</div></div>
<pre>
8
</pre></div></div></div></div>
<div id="footer"><div>Codeforces (c) Copyright</div><div>Server time: noon</div></div>""",
)

CSES = _FRAME.format(
    title="CSES - Widest Gap",
    body=r"""<div class="title-block"><h1>Widest Gap</h1></div><div class="content">
<ul class="task-constraints"><li><b>Time limit:</b> 3.00 s</li>
<li><b>Memory limit:</b> 256 MB</li></ul>
<div class="md"><p>Find the greatest difference between two of \(N\) numbers.</p>
<h1>Input</h1><p>The first input line has an integer \(N\).</p>
<p>The second line has \(N\) integers \(A_1,A_2,\ldots,A_N\).</p>
<h1>Output</h1><p>Print the answer.</p>
<h1>Constraints</h1><ul><li>\(2 \le N \le 5\)</li><li>\(0 \le A_i \le 2 \cdot 10^9\)</li></ul>
<h1>Example</h1><p>Input:</p><pre>3
1 4 9
</pre><p>Output:</p><pre>8
</pre></div></div>
<div class="nav sidebar"><h4>Introductory Problems</h4><a href="/1">Another Task</a></div>""",
)

KATTIS = _FRAME.format(
    title="Widest Gap – Kattis",
    body=r"""<h1>Widest Gap</h1>
<div><span>CPU Time limit</span> <span>3 seconds</span></div>
<div><span>Memory limit</span> <span>256 MB</span></div>
<div class="problembody"><p>Find the greatest difference between two of $N$ numbers.</p>
<h2>Input</h2><p>The first line contains an integer $N$ ($2 \le N \le 5$).
The second line contains $N$ integers $A_1, \ldots, A_N$ ($0 \le A_i \le 2 \cdot 10^9$).</p>
<h2>Output</h2><p>Print the answer.</p>
<table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
<tr><td><pre>3
1 4 9
</pre></td><td><pre>8
</pre></td></tr></table></div>
<div>Please log in to submit a solution</div>""",
)

USACO = _FRAME.format(
    title="USACO",
    body=r"""<div class="panel"><h2>A Contest, Bronze</h2><h2>Problem 2. Widest Gap</h2></div>
<span id="probtext-text"><p>Find the greatest difference between two of $N$ numbers.</p>
<div class="prob-in-spec"><h4>INPUT FORMAT (file gap.in):</h4>
<p>The first line contains $N$ ($2 \le N \le 5$).
The second line contains $N$ integers $A_1, \ldots, A_N$ ($0 \le A_i \le 2 \cdot 10^9$).</p></div>
<div class="prob-out-spec"><h4>OUTPUT FORMAT (file gap.out):</h4><p>Print the answer.</p></div>
<h4>SAMPLE INPUT:</h4><pre class="in">3
1 4 9
</pre><h4>SAMPLE OUTPUT:</h4><pre class="out">8
</pre></span><div>Contest has ended. No further submissions allowed.</div>""",
)
