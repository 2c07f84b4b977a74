"""A file reads as it was written, in whatever encoding an editor saved it."""

import pytest

from oracle.text import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1 ≤ N ≤ 10⁵ — “a”\n", "utf-8"),
        ("𝐴\n𝑖\n≤\n10\n\u200b\n", "utf-8"),
        ("# 고양이의 수\nprint(1)\n", "cp949"),
        ("// 答えを出力する。\nint main() {}\n", "shift_jis"),
        ("// ①の場合、何もしない。\n", "cp932"),
        ("# 答え\n", "utf-16"),
    ],
)
def test_an_encoding_is_recognised(text, encoding):
    assert decode(text.encode(encoding)) == text
