/* The warm host of C and C++, which is linked into the program. __init__.py gives the protocol.
 *
 *     ./main                                      a fresh run: the host returns at once
 *     ./main --oracle-fork /dev/fd/5 /dev/fd/6    a fork for each run
 *     ./main --oracle-loop /dev/fd/5 /dev/fd/6    many runs in each fork
 *
 * The host is a constructor, so it runs before any of the program's own code. A run begins when
 * the constructor returns, and so always finds its globals at their first values.
 *
 * A fork takes twenty times as long as a small run. So in a loop the host first takes a snapshot of
 * all writable memory, and moves to a stack of its own. When the program exits, the last exit
 * handler switches to that stack. The host copies the snapshot back, and the constructor returns
 * once more. If a run leaves anything that this would not undo, such as a new mapping, the fork
 * ends there, and the next run gets another.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>

#ifndef __GLIBC__
#error "Only glibc gives a constructor the arguments."
#endif

/* A program may well have a `read`, a `wait` or a `fork` of its own, so we avoid those names. */
long syscall(long, ...);
int __fork(void);
int __getpagesize(void);
#define CALL(name, ...) syscall(SYS_##name, ##__VA_ARGS__)

/* The host keeps its descriptors from this number up, so that the program's own begin at 3. */
#define FIRST_HOST_FD 100
/* A program with more writable mappings, or with more pages in one, gets a fork for each run. */
#define MOST_REGIONS 64
#define MOST_REGION_PAGES (1 << 18)
/* So does one with more pages of initialised data, since each is compared after every run. */
#define MOST_FILE_PAGES 1024
/* A fork ends once it has this many pages that only an earlier run used, for the same reason. */
#define MOST_IDLE_PAGES 256
/* A block of this size makes the heap grow once, before the snapshot. That leaves room for the
 * buffers of an untied `cin`, for which every run would otherwise grow it again. */
#define HEAP_FILLER_BYTES 120000
/* These three are as in __init__.py. */
#define SERIES_BYTES (1 << 16)
#define SERIES_NANOSECONDS 10000000
#define END_OF_RUN "\0\1end of run\1\0"

struct region {
    char *start, *copy;
    long bytes;
};

/* All that the host changes. It is mapped apart, and is in no snapshot. */
struct host {
    long requests, statuses, streams[3], input, series, statm;
    long marks; /* It is 0 if the program has no probes. */
    long page, program_break, mapped_pages, snapshot_pages;
    int status, regions;
    struct region region[MOST_REGIONS];
    ucontext_t ours, programs;
    /* It holds the memory map, and later the further inputs of a series. */
    char text[SERIES_BYTES + 1];
    unsigned char is_resident[MOST_REGION_PAGES];
    char stack[1 << 16];
};

/* It is null unless runs are made in a loop. */
static struct host *host;

static unsigned long number(const char **text, unsigned base) {
    unsigned long value = 0;
    for (char digit; (digit = **text, digit >= '0' && digit <= '9') || (base == 16 && digit >= 'a');
         ++*text)
        value = base * value + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return value;
}

/* A program may have a `strlen` or a `strchr` of its own too. */
static const char *find(const char *text, char byte) {
    while (*text != byte) text++;
    return text;
}

static long moved_up(long descriptor) {
    long moved = CALL(fcntl, descriptor, F_DUPFD, FIRST_HOST_FD);
    CALL(close, descriptor);
    return moved;
}

static long descriptor_at(const char *path) {
    path += sizeof "/dev/fd/" - 1;
    return moved_up(number(&path, 10));
}

static long opened(const char *path, long flags) {
    return moved_up(CALL(openat, AT_FDCWD, path, flags));
}

static void *new_memory(long bytes) {
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    long start = CALL(mmap, 0L, bytes, (long)(PROT_READ | PROT_WRITE), flags, -1L, 0L);
    return start == -1 ? NULL : (void *)start;
}

/* ---- Forking ---- */

/* Forks again whenever a child ends, and passes on its status. Only a child returns. */
static void fork_until_child(long statuses) {
    char byte = 0;
    int status;
    while (CALL(write, statuses, &byte, sizeof byte) > 0) {
        long child = __fork();
        if (!child) return;
        if (child < 0 || CALL(wait4, child, &status, 0L, 0L) < 0) break;
        if (WIFSIGNALED(status)) { /* A byte cannot name a signal, so we end in the same way. */
            CALL(kill, syscall(SYS_getpid), (long)WTERMSIG(status));
            break;
        }
        byte = WEXITSTATUS(status);
    }
    CALL(exit_group, 1L);
}

static void wait_for_request(long requests) {
    char request[4096];
    if (CALL(read, requests, request, sizeof request) <= 0) CALL(exit_group, 1L);
}

__attribute__((noinline)) static void serve_by_forks(long requests, long statuses) {
    fork_until_child(statuses);
    wait_for_request(requests);
}

/* ---- The snapshot ---- */

/* Lists the writable mappings but the host's. Returns 0 if they are too many or too large. */
static int find_regions(const char *map) {
    for (; *map; map = find(map, '\n') + 1) {
        char *start = (char *)number(&map, 16);
        map++;
        long bytes = (char *)number(&map, 16) - start;
        if (map[2] != 'w' || start == (char *)host) continue;
        if (host->regions == MOST_REGIONS || bytes / host->page > MOST_REGION_PAGES) return 0;
        host->region[host->regions++] = (struct region){start, new_memory(bytes), bytes};
        if (!host->region[host->regions - 1].copy) return 0;
    }
    return 1;
}

struct page_counts {
    long in_use, copied;
};

/* Copies the pages in use, to the snapshot or back from it. If that fails, both counts are 0. */
static struct page_counts copy_pages(int is_restoring) {
    struct page_counts pages = {0, 0};
    long page = host->page;
    for (struct region *region = host->region; region < host->region + host->regions; region++) {
        unsigned char *first = host->is_resident, *end = first + region->bytes / page;
        if (CALL(mincore, region->start, region->bytes, first)) return (struct page_counts){0, 0};
        for (unsigned char *at = first; (at = __builtin_memchr(at, 1, end - at)); at++) {
            char *live = region->start + (at - first) * page;
            char *kept = region->copy + (at - first) * page;
            pages.in_use++;
            /* A write would cost a fault in each new fork, so only what differs is written. */
            if (!__builtin_memcmp(live, kept, page)) continue;
            __builtin_memcpy(is_restoring ? live : kept, is_restoring ? kept : live, page);
            pages.copied++;
        }
    }
    return pages;
}

/* A page of a file that was never read would seem unused, and be restored to zeros. Returns how
 * many there are, or more than the most. */
static long touch_pages_of_files(const char *map) {
    long pages = 0;
    for (const char *end; *map; map = end + 1) {
        end = find(map, '\n');
        char *start = (char *)number(&map, 16);
        map++;
        char *stop = (char *)number(&map, 16);
        if (map[2] == 'w' && __builtin_memchr(map, '/', end - map))
            for (; start < stop && pages++ <= MOST_FILE_PAGES; start += host->page)
                (void)*(volatile char *)start;
    }
    return pages;
}

static long mapped_pages(void) {
    char text[32] = "";
    const char *digits = text;
    CALL(pread64, host->statm, text, sizeof text - 1, 0L);
    return number(&digits, 10);
}

/* Undoes a run. Returns 0 if it cannot. */
static int restore(void) {
    CALL(brk, host->program_break);
    if (mapped_pages() != host->mapped_pages) return 0;
    if (CALL(close_range, 3L, FIRST_HOST_FD - 1L, 0L)) return 0;
    for (long stream = 0; stream < 3; stream++) CALL(dup3, host->streams[stream], stream, 0L);
    struct page_counts pages = copy_pages(1);
    return pages.in_use && pages.in_use - pages.copied <= host->snapshot_pages + MOST_IDLE_PAGES;
}

/* ---- Many runs in a loop ---- */

static long nanoseconds(void) {
    struct timespec now;
    CALL(clock_gettime, (long)CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}

/* The supervisor sets the folder's time to 0, so that any change shows. */
static int is_folder_untouched(void) {
    struct stat folder;
    return !CALL(newfstatat, AT_FDCWD, ".", &folder, 0L) && !folder.st_mtime;
}

/* Runs the program on its input, and then on as many further ones as it can. */
static void run_series(void) {
    long began = nanoseconds(), bytes = CALL(pread64, host->series, host->text, SERIES_BYTES, 0L);
    long earlier_length = SERIES_BYTES; /* The first input may be of any length. */
    for (char *next = host->text;;) {
        swapcontext(&host->ours, &host->programs);
        if (!restore()) CALL(exit_group, (long)host->status);
        if (host->status || next >= host->text + bytes) return;
        if (nanoseconds() - began > SERIES_NANOSECONDS || !is_folder_untouched()) return;
        long length = find(next, 0) - next;
        CALL(pwrite64, host->input, next, length, 0L);
        if (length < earlier_length) CALL(ftruncate, host->input, length);
        earlier_length = length;
        CALL(lseek, 0L, 0L, (long)SEEK_SET);
        next += length + 1;
        for (long stream = 1; stream < 3; stream++)
            CALL(write, stream, END_OF_RUN, sizeof END_OF_RUN - 1);
        if (host->marks) CALL(write, host->marks, END_OF_RUN, sizeof END_OF_RUN - 1);
    }
}

static void serve_in_a_loop(void) {
    host->snapshot_pages = copy_pages(0).in_use;
    host->program_break = CALL(brk, 0L);
    fork_until_child(host->statuses);
    host->statm = opened("/proc/self/statm", O_RDONLY);
    host->mapped_pages = mapped_pages();
    for (;;) {
        wait_for_request(host->requests);
        run_series();
        char byte = host->status;
        CALL(write, host->statuses, &byte, sizeof byte);
    }
}

static void end_run(int status, void *unused) {
    if (!host) return;
    fflush(NULL);
    host->status = status & 0xFF;
    setcontext(&host->ours);
}

/* Returns 0 if the program cannot be run in a loop. */
static int prepare_loop(long requests, long statuses) {
    /* To free this would leave garbage for the program. */
    void *volatile heap = malloc(HEAP_FILLER_BYTES);
    if (!heap) return 0;
    /* The pages on either side keep the host's mapping from merging with its neighbours. */
    long page = __getpagesize(), bytes = (sizeof *host / page + 1) * page;
    char *memory = new_memory(bytes + 2 * page);
    if (!memory) return 0;
    CALL(mprotect, memory, page, (long)PROT_NONE);
    CALL(mprotect, memory + page + bytes, page, (long)PROT_NONE);
    host = (struct host *)(memory + page);
    host->page = page, host->requests = requests, host->statuses = statuses;
    for (long stream = 0; stream < 3; stream++)
        host->streams[stream] = CALL(fcntl, stream, F_DUPFD, FIRST_HOST_FD);
    host->input = opened(getenv("ORACLE_STDIN"), O_WRONLY);
    host->series = opened(getenv("ORACLE_SERIES"), O_RDONLY);
    const char *marks = getenv("ORACLE_MARKS");
    if (marks) host->marks = number(&marks, 10);
    long maps = opened("/proc/self/maps", O_RDONLY), length = 0;
    for (long more; (more = CALL(read, maps, host->text + length, SERIES_BYTES - length)) > 0;)
        length += more;
    CALL(close, maps);
    if (!length || length == SERIES_BYTES || !find_regions(host->text)) return 0;
    if (touch_pages_of_files(host->text) > MOST_FILE_PAGES) return 0;
    CALL(prctl, (long)PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L); /* A huge page is 512 to restore. */
    getcontext(&host->ours);
    host->ours.uc_stack = (stack_t){.ss_sp = host->stack, .ss_size = sizeof host->stack};
    makecontext(&host->ours, serve_in_a_loop, 0);
    return 1;
}

/* ---- Starting ---- */

static int has_option(int argc, char **argv, const char *option) {
    return argc == 4 && !__builtin_strcmp(argv[1], option);
}

/* This runs before the libraries' constructors, so its exit handler runs after theirs. Only a
 * `destructor` function would come later, and a program that has one is not run in a loop. */
static void register_end(int argc, char **argv) {
    if (has_option(argc, argv, "--oracle-loop")) on_exit(end_run, NULL);
}

__attribute__((section(".preinit_array"), used)) static void (*first)(int, char **) = register_end;

__attribute__((noinline)) static void serve(int may_loop, long requests, long statuses) {
    if (may_loop && prepare_loop(requests, statuses)) {
        swapcontext(&host->programs, &host->ours);
    } else {
        host = NULL;
        serve_by_forks(requests, statuses);
    }
}

__attribute__((constructor(101))) static void begin(int argc, char **argv) {
    int may_loop = has_option(argc, argv, "--oracle-loop");
    if (!may_loop && !has_option(argc, argv, "--oracle-fork")) return;
    /* Work 64 KB down the stack, so that uninitialised variables hold what they would in a fresh
     * run. With a constant size, the compiler would make room even in a fresh run. */
    volatile char *gap = __builtin_alloca(argc << 14);
    serve(may_loop, descriptor_at(argv[2]), descriptor_at(argv[3]));
    (void)*gap;
}
