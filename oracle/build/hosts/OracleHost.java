import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * The warm host of Java and Kotlin. __init__.py gives the protocol.
 *
 * <p>One JVM calls the program's main again and again, with new standard streams. Each request
 * gets a new thread, so that the memory of a deep recursion is freed afterwards.
 *
 * <p>What must not last from one run to the next is the static fields:
 *
 * <pre>
 * class Main { static int count = 5; ... count++ ... }    count is 5 again in the next run
 * </pre>
 *
 * <p>If only the main class has static fields, we clear them and run its static initialiser again,
 * which keeps the code that the JIT has compiled. Otherwise each run gets a new class loader. We
 * also patch the bytecode as it is loaded, so that System.exit ends the run and not the JVM.
 *
 * <p>Its arguments are the class path, the main class and the two pipes.
 */
public final class OracleHost {
    /** What the program gets in place of FileDescriptor.in, out and err. */
    public static FileDescriptor in, out, err;

    /** The access flag of an enum (JVMS 4.1), which Modifier does not make public. */
    private static final int ENUM = 0x4000;
    /** How long a thread may take to end after System.exit, before we give up on this JVM. */
    private static final long UNWIND_MILLIS = 50;
    /** The members whose uses are pointed at the members of this class with the same names. */
    private static final Set<String> REDIRECTED = new HashSet<>(Arrays.asList(
            "java/lang/System.exit", "oracle/Harness.resetMainClass",
            "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err"));

    private static final long SERIES_NANOS = 10_000_000;
    private static final int SERIES_BYTES = 1 << 16;
    private static final byte[] END_OF_RUN = "\0\1end of run\1\0".getBytes();

    private static final String INITIALISER = "<clinit>";
    /** The JVM runs an initialiser only once, so the main class's gets this name of equal length. */
    private static final String RENAMED = "$statics";

    private static final Map<String, byte[]> bytecode = new HashMap<>();
    private static final Set<String> withStatics = new HashSet<>();
    private static final Set<String> mainClasses = new HashSet<>();
    private static final List<Closeable> streams = new ArrayList<>();
    /** Our own ends of the output streams, on which the runs of a series are kept apart. */
    private static final List<OutputStream> outputs = new ArrayList<>();
    private static final byte[] series = new byte[SERIES_BYTES];
    private static final FileInputStream ownInput = new FileInputStream(FileDescriptor.in);
    private static RandomAccessFile seriesFile, inputFile;
    private static URLClassLoader library;
    private static String mainName;
    private static volatile Loader loader;
    private static volatile int status;
    private static volatile boolean exited;

    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }

    /** What the program gets in place of System.exit. Nothing that it prints afterwards is seen. */
    public static void exit(int code) throws IOException {
        if (!exited) status = code;
        exited = true;
        closeStreams();
        throw new Exit();
    }

    /** What probes get in place of their own openMarks. The stream is closed with the run's others. */
    public static synchronized PrintStream openMarks(String path) throws IOException {
        PrintStream marks = new PrintStream(new FileOutputStream(path, true));
        streams.add(marks);
        return marks;
    }

    public static void main(String[] args) throws Exception {
        library = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()});
        mainName = args[1];
        BufferedReader requests = new BufferedReader(new FileReader(args[2]));
        OutputStream statuses = new FileOutputStream(args[3]);
        ThreadGroup threads = new ThreadGroup("main");
        seriesFile = new RandomAccessFile(System.getenv("ORACLE_SERIES"), "r");
        inputFile = new RandomAccessFile(System.getenv("ORACLE_STDIN"), "rw");
        for (String descriptor : Arrays.asList("1", "2", System.getenv("ORACLE_MARKS"))) {
            if (descriptor != null) outputs.add(new FileOutputStream("/dev/fd/".concat(descriptor), true));
        }
        statuses.write(0);
        for (String request; (request = requests.readLine()) != null; ) {
            String[] arguments = request.isEmpty() ? new String[0] : request.split("\t");
            status = 0;
            exited = false;
            openStreams();
            new Thread(threads, () -> runSeries(arguments, threads), "main").start();
            if (!awaitEnd(threads)) Runtime.getRuntime().halt(status);
            closeStreams();
            statuses.write(status);
        }
    }

    /** Makes the run that was requested, and then the series, until a run leaves a thread or a file. */
    private static void runSeries(String[] arguments, ThreadGroup threads) {
        long due = System.nanoTime() + SERIES_NANOS;
        runMain(arguments);
        try {
            seriesFile.seek(0);
            int length = seriesFile.read(series);
            for (int start = 0, end = 0; end < length; end++) {
                if (series[end] != 0) continue;
                // The supervisor sets the folder's time to 0, so that any change shows.
                boolean hasLeftNothing = threads.activeCount() == 1 && new File(".").lastModified() == 0;
                if (status != 0 || exited || !hasLeftNothing || Thread.interrupted() || System.nanoTime() > due) return;
                closeStreams();
                for (OutputStream output : outputs) output.write(END_OF_RUN);
                inputFile.seek(0);
                inputFile.write(series, start, end - start);
                if (inputFile.length() > end - start) inputFile.setLength(end - start);
                ownInput.getChannel().position(0); // On macOS, /dev/stdin shares this offset.
                start = end + 1;
                openStreams();
                runMain(arguments);
            }
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void runMain(String[] arguments) {
        Thread.currentThread().setName("main");
        Thread.currentThread().setPriority(Thread.NORM_PRIORITY);
        try {
            if (loader == null || loader.hasStatics) loader = new Loader();
            resetMainClass(mainName);
            Method main = Class.forName(mainName, true, loader).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (Throwable thrown) {
            if (exited) return;
            status = 1;
            (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
        }
    }

    /**
     * Gives a class the static fields of a new process. The first call must come before the class is
     * loaded. The harness of mutants calls this too, for the copy of the program that it is to run.
     */
    public static void resetMainClass(String name) throws ReflectiveOperationException {
        mainClasses.add(name);
        Class<?> program = Class.forName(name, true, loader);
        if (withStatics.contains(name)) return; // It is an enum or an interface, and is loaded anew.
        for (Field field : program.getDeclaredFields()) {
            if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) != Modifier.STATIC) continue;
            field.setAccessible(true);
            field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
        }
        for (Method method : program.getDeclaredMethods()) {
            if (!method.getName().equals(RENAMED)) continue;
            method.setAccessible(true);
            method.invoke(null);
        }
    }

    /** Waits until a real JVM would exit. Returns false if a thread is left over. */
    private static boolean awaitEnd(ThreadGroup threads) throws InterruptedException {
        Thread[] alive = new Thread[1024];
        while (true) {
            int count = threads.enumerate(alive);
            if (count == 0) return true;
            Optional<Thread> user = Arrays.stream(alive, 0, count).filter(t -> !t.isDaemon()).findAny();
            if (!user.isPresent()) return false;
            boolean unwinding = exited;
            user.get().join(UNWIND_MILLIS);
            if (unwinding && user.get().isAlive()) return false;
        }
    }

    private static synchronized void openStreams() throws IOException {
        FileInputStream input = new FileInputStream("/dev/stdin");
        FileOutputStream output = new FileOutputStream("/dev/stdout", true);
        FileOutputStream errors = new FileOutputStream("/dev/stderr", true);
        Collections.addAll(streams, input, output, errors);
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output), true));
        System.setErr(new PrintStream(new BufferedOutputStream(errors), true));
    }

    private static synchronized void closeStreams() throws IOException {
        for (Closeable stream : streams) stream.close();
        streams.clear();
    }

    /** Defines the program's classes anew, and Kotlin's I/O with them, since that buffers input. */
    private static final class Loader extends ClassLoader {
        /** Whether it has defined a class whose static fields we cannot reset. */
        volatile boolean hasStatics;

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return library.loadClass(name);
            byte[] code;
            synchronized (bytecode) {
                code = bytecode.computeIfAbsent(name, OracleHost::load);
                hasStatics |= withStatics.contains(name);
            }
            if (code == null) throw new ClassNotFoundException(name);
            return defineClass(name, code, 0, code.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            return bytecode.containsKey(name) ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    private static byte[] load(String name) {
        try (InputStream file = library.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return file == null ? null : patch(name, file.readAllBytes());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Points the constant pool's references to REDIRECTED members at this class (JVMS 4.4). */
    private static byte[] patch(String className, byte[] code) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(code);
        int count = file.getChar(8);
        int[] offsets = new int[count];
        int end = 10;
        for (int i = 1; i < count; i++) {
            offsets[i] = end;
            switch (code[end]) {
                case 1: end += 3 + file.getChar(end + 1); break;
                case 5: case 6: end += 9; i++; break;
                case 7: case 8: case 16: case 19: case 20: end += 3; break;
                case 15: end += 4; break;
                default: end += 5;
            }
        }
        for (int at : offsets) {
            if (code[at] != 9 && code[at] != 10) continue; // Only fields and methods.
            String member = name(file, offsets, at + 1) + "." + name(file, offsets, at + 3);
            // The probes are in the program's own package, if it has one.
            boolean opensMarks = member.endsWith("OracleProbes_.openMarks");
            if (opensMarks || REDIRECTED.contains(member)) file.putChar(at + 1, (char) (count + 1));
        }
        boolean isClass = (file.getChar(end) & (Modifier.INTERFACE | ENUM)) == 0;
        if (findStatics(file, offsets, end, isClass && mainClasses.contains(className))) withStatics.add(className);
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream patched = new DataOutputStream(bytes);
        patched.write(code, 0, end);
        patched.writeByte(1);
        patched.writeUTF("OracleHost");
        patched.writeByte(7);
        patched.writeShort(count);
        patched.write(code, end, code.length - end);
        return bytes.toByteArray();
    }

    /** 
     * Returns whether the class has static state that we cannot reset (JVMS 4.5, 4.6). If it is to be
     * made resettable, its static fields lose `final` and its initialiser is renamed.
     */
    private static boolean findStatics(ByteBuffer file, int[] offsets, int poolEnd, boolean resettable) {
        boolean found = false;
        int at = poolEnd + 8 + 2 * file.getChar(poolEnd + 6);
        for (boolean fields : new boolean[] {true, false}) {
            int members = file.getChar(at);
            at += 2;
            while (members-- > 0) {
                int member = at, flags = file.getChar(member), name = offsets[file.getChar(member + 2)];
                boolean constant = false;
                at += 8;
                for (int left = file.getChar(member + 6); left > 0; left--) {
                    constant |= text(file, offsets[file.getChar(at)]).equals("ConstantValue");
                    at += 6 + file.getInt(at + 2);
                }
                if (fields ? !Modifier.isStatic(flags) || constant : !text(file, name).equals(INITIALISER)) continue;
                found = true;
                if (!resettable) continue;
                file.putChar(member, (char) (flags & ~Modifier.FINAL));
                if (!fields) System.arraycopy(RENAMED.getBytes(), 0, file.array(), name + 3, RENAMED.length());
            }
        }
        return found && !resettable;
    }

    /** Returns the name in the Class or NameAndType constant whose index is stored at `at`. */
    private static String name(ByteBuffer file, int[] offsets, int at) {
        return text(file, offsets[file.getChar(offsets[file.getChar(at)] + 1)]);
    }

    private static String text(ByteBuffer file, int at) {
        return new String(file.array(), at + 3, file.getChar(at + 1), StandardCharsets.UTF_8);
    }
}
