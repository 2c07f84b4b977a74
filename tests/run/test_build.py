import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import needs, needs_tool, program

from oracle.errors import OracleError
from oracle.run.build import CompileError
from oracle.run.cache import cached
from oracle.run.languages import TABLE, language_named, languages
from oracle.run.outcome import Job


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return lambda: [p for p in (tmp_path / "oracle/builds").iterdir() if p.suffix != ".lock"]


def test_concurrent_checks_build_once(entries):
    builds = []

    def make():
        builds.append(1)
        time.sleep(0.1)
        return {"main": b"code"}

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: cached("key", make), range(4))) == [{"main": b"code"}] * 4
    assert len(builds) == len(entries()) == 1


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-1], lambda b: b"", lambda b: b.replace(b"old", b"bad")]
)
def test_a_damaged_entry_is_rebuilt(entries, damage):
    cached("key", lambda: {"main": b"old"})
    (entry,) = entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cached("key", lambda: {"main": b"new"}) == {"main": b"new"}


def test_the_cache_is_bounded(entries):
    for key in range(9):
        cached(key, lambda: {"main": bytes(10_000)}, max_bytes=35_000)
    assert len(entries()) == 3


def test_a_cache_that_cannot_be_written_is_done_without(write, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("file", "").absolute()))
    assert cached("key", lambda: {"main": b"code"}) == {"main": b"code"}


def test_other_flags_are_another_build(configure):
    def said(value):
        configure(f'[languages.c]\nbuild = "gcc {{source}} -o main -DVALUE={value}"')
        with program("int main() { return VALUE; }", "c") as built:
            return built.run(Job(), 5).status

    assert [said(3), said(4)] == [3, 4]


@pytest.mark.parametrize("language", [row.name for row in TABLE])
def test_nonsense_is_a_compile_error_in_the_users_file(language):
    needs(language)
    with pytest.raises(CompileError, match="solution"):
        program("this is ( not a program", language)


def test_a_broken_toolchain_is_not_the_sources_fault(configure):
    configure('[languages.c]\nbuild = "gcc {source} --no-such-flag"')
    with pytest.raises(OracleError, match="cannot build even an empty program"):
        program("int main() {}", "c")


def test_a_later_standard_is_tried_and_named():
    with program("#include <bit>\nint main() { return std::popcount(7u); }", "cpp") as built:
        assert built.run(Job(), 5).status == 3
        assert "gnu++20" in built.notes[0].message


def test_bits_stdcxx_is_provided_where_the_compiler_lacks_it(configure):
    needs_tool("clang++")
    build = language_named("cpp").build.replace("-static", "-stdlib=libc++")
    configure(f'[languages.cpp]\ntool = "clang++"\nbuild = "{build}"')
    source = (
        "#include <bits/stdc++.h>\nint main() { std::cout << std::gcd(4, 6) << !!_LIBCPP_VERSION; }"
    )
    with program(source, "cpp") as built:
        assert built.run(Job(), 5).stdout == "21"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[languages.cobol]", "no language 'cobol'"),
        ("[languages.c]\ntime_factor = 'x'", "cannot have time_factor"),
        ("[languages.c]\nrun = ''", "cannot have run"),
        ("languages = 3", "as a table"),
        ("colour = true", "unknown setting 'colour'"),
        ("[broken", "config.toml"),
    ],
)
def test_a_bad_setting_is_named(configure, text, message):
    configure(text)
    with pytest.raises(OracleError, match=message):
        languages()
