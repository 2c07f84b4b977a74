"""Warm hosts: processes that run one program many times, without starting it again for each input.

A small input takes a fraction of a millisecond to solve, but Python takes 20 ms to start and the
JVM 80 ms. A warm host starts once, and gives each run the clean state that a new process would
have. There is one for each runtime, and all speak the same protocol to the supervisor
(`oracle.run.supervisor`), through two pipes whose paths are their last two arguments:

    host:        writes the byte 0 on the status pipe, to say that it is ready
    supervisor:  puts "1 2" in the file that is standard input, and writes a line on the request
                 pipe. The line holds the run's arguments, separated by tabs, so it is often empty
    host:        runs the program, which prints "3", and writes its exit status as one byte
    supervisor:  puts the next input in the file, and writes another line...

To wake another process takes longer than a small run, so a host may go on by itself to a *series*
of further runs. The file $ORACLE_SERIES holds their inputs, each followed by a null byte, in up
to 64 KB. For each, the host writes `\\0\\1end of run\\1\\0` to each output stream, puts the input
in the file $ORACLE_STDIN, and runs the program. It writes a status only for the last run. It may
stop after any run, and must after one that fails or changes the working folder, and after 10 ms.

A program with probes has a third output stream, for their marks. $ORACLE_MARKS is then the number
of its descriptor, which a host must leave open.

A host that cannot clean up after a run exits with that run's status, and the supervisor starts
another. A warm run never accuses a program by itself: a failure is repeated in a fresh process.

`OracleJavac.java` is not one of these. It keeps the Java compiler loaded: see `javac.py`.

These files run under the solution's own runtime, so they import nothing from `oracle`.
"""
