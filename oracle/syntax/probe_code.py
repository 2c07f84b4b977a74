"""The code of the probes, in each language. `probes.py` says what they do."""

from typing import NamedTuple

#: Probes write to this descriptor. It is far above those that a program opens, and above 100, below
#: which the warm host of C closes all after a run. It is below 256, which is the limit on macOS.
MARKS_FD = 200
#: One run reports at most this many comparisons, since each takes time to write and to read.
_MOST_REPORTS = 400


class ProbeCode(NamedTuple):
    #: A statement, with `{number}` for the number of its block.
    block: str
    #: An expression with the value of `{comparison}`, or "" if the language has no such probe.
    comparison: str
    #: What the probes call. `runtime_for` fills in the words that start with `@`. Only
    #: comparisons need what follows `@cut`, which would take time to compile.
    runtime: str

    def runtime_for(self, blocks: int | str, comparisons: int = 0) -> str:
        counts = {"@blocks": blocks, "@comparisons": comparisons + 1, "@reports": _MOST_REPORTS}
        text, _, rest = self.runtime.replace("@fd", str(MARKS_FD)).partition("@cut")
        text += rest if comparisons else ""
        for name, count in counts.items():
            text = text.replace(name, str(count))
        return text


# The program may give other meanings to the names of built-ins, so those are bound at the start.
# To name `os` or `__import__` would make the warm host fork for every run.
_PYTHON = r"""
oracle_write_ = open(@fd, "wb", 0, closefd=False).write
def oracle_block_(block, counts=[0] * @blocks, write=oracle_write_):
    count = counts[block] = counts[block] + 1
    if not count & (count - 1):
        write(b"\x01%d\x02" % block)
def oracle_compare_(site, a, b, records={}, room=[@reports], write=oracle_write_,
                    type=type, int=int, min=min, max=max):
    if type(a) is type(b) is int and room[0]:
        gap, left, right = (a - b).bit_length(), a.bit_length(), b.bit_length()
        old = records.get(site) or (99, 0, 0)
        if (gap < old[0] or left > old[1] or right > old[2]) and left < 64 > right:
            records[site] = min(gap, old[0]), max(left, old[1]), max(right, old[2])
            room[0] -= 1
            write(b"\x01%d %d %d\x02" % (site, a, b))
    return True
"""
# It needs no header, so that a precompiled one can still come first. It avoids the word `int`,
# which many programs define as `long long`.
_C = r"""
#define oracle_quoted_(text) #text
#define oracle_symbol_(prefix, name) oracle_quoted_(prefix) name
extern signed oracle_print_(signed, const char *, ...)
    __asm__(oracle_symbol_(__USER_LABEL_PREFIX__, "dprintf"));
static unsigned long oracle_counts_[@blocks];
static void oracle_block_(signed block) {
    unsigned long count = ++oracle_counts_[block];
    if (!(count & (count - 1))) oracle_print_(@fd, "\001%d\002", block);
}
@cut
static unsigned char oracle_records_[@comparisons][3];
static signed oracle_room_ = @reports;
static const long long oracle_no_number_ = -9223372036854775807LL - 1;
static signed oracle_bits_(long long a, long long b) {
    unsigned long long x = a < b ? b : a, y = a < b ? a : b;
    return x == y ? 0 : 64 - __builtin_clzll(x - y);
}
static signed oracle_height_(long long x) {
    signed bits = oracle_bits_(x, 0);
    return bits + (bits == 31 ? (x < 0 ? -x : x) >> 26 & 15 : bits > 31 ? 15 : 0);
}
static signed oracle_report_(signed site, long long a, long long b) {
    if (!oracle_room_ || a == oracle_no_number_ || b == oracle_no_number_) return 1;
    signed now[3] = {65 - oracle_bits_(a, b), oracle_height_(a), oracle_height_(b)};
    signed oracle_at_, is_record = 0;
    for (oracle_at_ = 0; oracle_at_ < 3; oracle_at_++)
        if (now[oracle_at_] > oracle_records_[site][oracle_at_])
            oracle_records_[site][oracle_at_] = now[oracle_at_], is_record = 1;
    if (is_record) oracle_room_--, oracle_print_(@fd, "\001%d %lld %lld\002", site, a, b);
    return 1;
}
#ifdef __cplusplus
template <class Other> static long long oracle_number_(const Other &) { return oracle_no_number_; }
static long long oracle_number_(signed x) { return x; }
static long long oracle_number_(unsigned x) { return x; }
static long long oracle_number_(long x) { return x; }
static long long oracle_number_(unsigned long x) { return x; }
static long long oracle_number_(long long x) { return x; }
static long long oracle_number_(unsigned long long x) { return x; }
#else
#define oracle_number_(x) (__builtin_classify_type(x) == 1 ? (long long)(x) : oracle_no_number_)
#endif
"""
# Java can reach a descriptor only by opening its path. The warm host puts its own `openMarks` in
# place of this one, so that it can close the file after each run.
_JAVA = r"""
class OracleProbes_ {
    static final long[] counts = new long[@blocks];
    static final java.io.PrintStream marks = openMarks("/dev/fd/@fd");

    static void block(int block) {
        long count = ++counts[block];
        if ((count & (count - 1)) == 0) mark(java.lang.String.valueOf(block));
    }

    static void mark(java.lang.String text) { marks.print("\001".concat(text).concat("\002")); }

    static java.io.PrintStream openMarks(java.lang.String path) {
        try {
            return new java.io.PrintStream(new java.io.FileOutputStream(path, true));
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }
}
@cut
class OracleComparisons_ {
    static final int[][] records = new int[@comparisons][3];
    static int room = @reports;

    static boolean compare(int site, Object left, Object right) {
        if (room == 0 || !isWhole(left) || !isWhole(right)) return true;
        long a = ((java.lang.Number) left).longValue(), b = ((java.lang.Number) right).longValue();
        boolean isLarger = beats(site, 1, height(a)) | beats(site, 2, height(b));
        if (beats(site, 0, 65 - bits(a - b)) || isLarger) {
            room--;
            OracleProbes_.mark(site + " " + a + " " + b);
        }
        return true;
    }

    static boolean isWhole(Object x) { return x instanceof Integer || x instanceof Long; }

    static int bits(long x) { return 64 - Long.numberOfLeadingZeros(x < 0 ? -x : x); }

    static int height(long x) {
        int bits = bits(x);
        return bits + (bits == 31 ? (int) (x < 0 ? -x : x) >> 26 & 15 : bits > 31 ? 15 : 0);
    }

    static boolean beats(int site, int kind, int value) {
        if (value <= records[site][kind]) return false;
        records[site][kind] = value;
        return true;
    }
}
"""
# Functions can be called before their definitions have run, so they keep their state on themselves.
# An ES module has no `require`, and an older Node has no `getBuiltinModule`.
_JAVASCRIPT = r"""
;function oracle_mark_(text) {
    const fs = (oracle_mark_.fs ||= (process.getBuiltinModule || require)("fs"));
    fs.writeSync(@fd, `\x01${text}\x02`);
}
function oracle_block_(block) {
    const count = ++(oracle_block_.counts ||= new Float64Array(@blocks))[block];
    if (!(count & (count - 1))) oracle_mark_(block);
}
function oracle_compare_(site, a, b) {
    const state = (oracle_compare_.state ||= { room: @reports, records: [] });
    if (!state.room || !Number.isSafeInteger(a) || !Number.isSafeInteger(b)) return true;
    const bits = (x) => Math.ceil(Math.log2(Math.abs(x) + 1));
    const now = [65 - bits(a - b), bits(a), bits(b)], old = state.records[site] || [0, 0, 0];
    if (now.some((value, at) => value > old[at])) {
        state.records[site] = now.map((value, at) => Math.max(value, old[at]));
        state.room--;
        oracle_mark_(`${site} ${a} ${b}`);
    }
    return true;
}
"""
# It ends without a line break, since a semicolon may follow.
_GO = r"""
import (oracle_strconv_ "strconv"; oracle_syscall_ "syscall")

var oracle_counts_ [@blocks]uint64

func oracle_block_(block int) {
	oracle_counts_[block]++
	if count := oracle_counts_[block]; count&(count-1) == 0 {
		oracle_syscall_.Write(@fd, []byte("\x01" + oracle_strconv_.Itoa(block) + "\x02"))
	}
}"""
_RUST = r"""
static mut ORACLE_COUNTS_: [u64; @blocks] = [0; @blocks];
fn oracle_block_(block: usize) {
    let count = unsafe { ORACLE_COUNTS_[block] += 1; ORACLE_COUNTS_[block] };
    if count.is_power_of_two() {
        let file: std::fs::File = unsafe { std::os::unix::io::FromRawFd::from_raw_fd(@fd) };
        let mut marks = std::mem::ManuallyDrop::new(file);
        let _ = std::io::Write::write_all(&mut *marks, format!("\x01{}\x02", block).as_bytes());
    }
}
"""

_C_CODE = ProbeCode(
    "oracle_block_({number});",
    "(oracle_report_({number}, oracle_number_({left}), oracle_number_({right})) && {comparison})",
    _C,
)
#: By the name of the grammar.
PROBE_CODE = {
    "python": ProbeCode(
        "oracle_block_({number})",
        "(oracle_compare_({number}, {left}, {right}) and {comparison})",
        _PYTHON,
    ),
    "c": _C_CODE,
    "cpp": _C_CODE,
    "java": ProbeCode(
        "OracleProbes_.block({number});",
        "(OracleComparisons_.compare({number}, {left}, {right}) && {comparison})",
        _JAVA,
    ),
    "javascript": ProbeCode(
        "oracle_block_({number});",
        "(oracle_compare_({number}, {left}, {right}) && {comparison})",
        _JAVASCRIPT,
    ),
    "go": ProbeCode("oracle_block_({number});", "", _GO),
    "rust": ProbeCode("crate::oracle_block_({number});", "", _RUST),
}
