import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import eventually, ids, needs, needs_tool, program, running

from oracle.build.builder import CompileError, prebuild_sanitized
from oracle.build.cache import cached, entry_for
from oracle.build.judges import BOJ
from oracle.build.languages import language_named, languages
from oracle.build.quirks import make_source
from oracle.build.table import TABLE
from oracle.errors import OracleError
from oracle.run.outcome import Job
from oracle.run.program import Program
from oracle.verdicts import Limits, Verdict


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


@pytest.mark.slow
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
    with program(
        "#include <bit>\nint main() { return std::popcount(7u); }", "cpp", judge=BOJ
    ) as built:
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
        ("[languages.c]\nrun = '{biuld}/main'", "unknown placeholder {biuld}"),
        ("[languages.c]\nbuild = 'gcc {main}'", "unknown placeholder {main}"),
        ("testcase_ac = '~src/x'", "names a user who does not exist"),
        ("[broken", "config.toml"),
    ],
)
def test_a_bad_setting_is_named(configure, text, message):
    configure(text)
    with pytest.raises(OracleError, match=message):
        languages()


@pytest.mark.parametrize("command", ["{build}/nothing", "{tool} --no-such-flag {build}/{source}"])
def test_a_run_command_that_cannot_start_is_not_the_sources_fault(configure, command):
    configure(f'[languages.python]\nrun = "{command}"')
    with program("pass", "python") as built, pytest.raises(OracleError, match="run command"):
        built.run(Job(), 5)


def test_a_crash_under_a_sound_run_command_is_the_sources_fault(configure):
    configure('[languages.python]\nrun = "{tool} {build}/{source}"')
    with program("1 / 0", "python") as built:
        assert built.run(Job(), 5).fault is Verdict.RE


def test_an_earlier_standard_is_tried_and_named():
    source = "#include <array>\nusing namespace std;\nint data = 4;\nint main() { return data; }"
    with program(source, "cpp", judge=BOJ) as built:
        assert built.run(Job(), 5).status == 4
        assert "gnu++14" in built.notes[0].message


def test_java_that_the_judge_is_too_old_for_is_warned_of():
    source = "class Main { record P() {} public static void main(String[] a) { new P(); } }"
    with program(source, "java", judge=BOJ) as built:
        assert built.run(Job(), 5).fault is None
        assert ids(built.notes) == ["language-standard"]


def test_an_odd_space_is_named_beside_the_errors_that_remain():
    with pytest.raises(CompileError, match=r"(?s)line 1: .*NO-BREAK SPACE.*never closed"):
        program("x =\u00a01\nprint(x", "python")


@pytest.mark.parametrize("way", ["full path", "variable", "nested"])
def test_a_changed_header_is_another_build(way, write, monkeypatch):
    needs("c")
    header = write("a folder/value.h", "").resolve()
    write("outer.h", '#include "a folder/value.h"')
    if way == "variable":
        monkeypatch.setenv("C_INCLUDE_PATH", str(header.parent))
    named = {"full path": f'"{header}"', "variable": "<value.h>", "nested": '"outer.h"'}[way]
    source = make_source("a.c", f"#include {named}\nint main() {{ return VALUE; }}")
    for value in (3, 4):
        header.write_text(f"#define VALUE {value}")
        os.utime(header, (0, 0))
        with Program(source, Limits(5, 256)) as built:
            assert (built.run(Job(), 5).status, ids(built.notes)) == (value, ["second-file"])


def test_a_helper_can_be_built_unoptimised():
    needs("c")
    source = make_source("a.c", "int main() {\n#ifdef __OPTIMIZE__\nreturn 1;\n#endif\n}")
    for optimised in (True, False):
        with Program(source, Limits(5, 256), optimised=optimised) as built:
            assert built.run(Job(), 5).status == optimised


def test_a_sanitized_build_that_was_begun_ahead_is_made_once(entries, configure, write):
    needs("c")
    calls = write("calls", "").resolve()
    tool = write("cc", f'#!/bin/sh\necho "$*" >>{calls}\nexec gcc "$@"').resolve()
    tool.chmod(0o755)
    configure(f'[languages.c]\ntool = "{tool}"')
    source = make_source("a.c", "int main() { volatile int n = 2147483647; return n + 1; }")
    with prebuild_sanitized(source), Program(source, Limits(5, 999), sanitized=True) as built:
        assert "overflow" in built.run(Job(), 5).stderr
    assert calls.read_text().count("-fsanitize") == 1


def test_one_that_is_never_wanted_is_stopped(configure):
    marker = f"99{os.getpid()}.5"
    configure(f"""[languages.c]\nbuild = "sh -c 'sleep {marker}'" """)
    with prebuild_sanitized(make_source("a.c", "")):
        eventually(lambda: running(marker))
    eventually(lambda: not running(marker))


def test_the_sanitizers_have_all_of_bits_stdcxx_if_they_need_it():
    needs("cpp")
    text = "#include <bits/stdc++.h>\nint main() { return std::valarray<int>(3).size(); }"
    with Program(make_source("a.cpp", text), Limits(5, 999), sanitized=True) as built:
        assert built.run(Job(), 5).status == 3


def test_no_header_is_precompiled_while_a_check_runs(monkeypatch):
    started = []
    monkeypatch.setattr("oracle.run.program._open_programs", set())
    monkeypatch.setattr("oracle.run.program.precompile_wanted", lambda: started.append(True))
    with program("", "python"):
        program("", "python").close()
        assert not started
    assert started


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs GCC")
@pytest.mark.parametrize("sanitized", [False, True])
def test_bits_stdcxx_is_precompiled_for_the_next_check(entries, sanitized, monkeypatch):
    needs("cpp")
    monkeypatch.setattr("oracle.run.program._open_programs", set())  # Other tests may leave some.
    text = "#include <bits/stdc++.h>\nint main() { return std::gcd(%s, 6); }"

    def status(text):
        with Program(make_source("a.cpp", text), Limits(5, 999), sanitized=sanitized) as built:
            return built.run(Job(), 5).status

    assert status(text % 4) == 2
    # The program, the warm host, the header, and the list of what that was made from.
    eventually(lambda: sum(entry.suffix in ("", ".gch") for entry in entries()) == 4, seconds=200)
    (header,) = (entry for entry in entries() if entry.suffix == ".gch")
    os.utime(header, (0, 0))
    assert status(text % 9) == 3
    assert header.stat().st_mtime > 0
    assert status(text % "(int) std::valarray<int>(4).size()") == 2
    os.truncate(header, 1 << 20)
    assert status(text % 12) == 6
    assert not header.exists()


def test_making_an_entry_may_need_another_that_shares_its_lock(entries):
    lock = entry_for("outer").name[:2]
    inner = next(key for key in range(10**5) if entry_for(key).name.startswith(lock))
    assert cached("outer", lambda: cached(inner, lambda: {"a": b"1"})) == {"a": b"1"}
    assert len(entries()) == 2
