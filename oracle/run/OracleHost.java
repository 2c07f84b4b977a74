import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Warm runs on the JVM. Each run gets a new class loader, so its statics are new, and new standard
 * streams. Whenever a run cannot be cleared away, the JVM exits with that run's status, exactly as
 * a process of its own would have, and the supervisor starts another.
 *
 * <p>Arguments: class path, main class, the pipe of orders (a line of arguments for each run), and
 * the pipe of exit statuses (a byte for each run).
 */
public final class OracleHost {
    /** What the program gets in place of FileDescriptor.in, out and err. */
    public static FileDescriptor in, out, err;

    private static final long STACK_BYTES = 512L << 20;
    private static final long UNWIND_MILLIS = 50;
    private static final Set<String> REDIRECTED = new HashSet<>(Arrays.asList(
            "java/lang/System.exit",
            "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err"));

    private static final Map<String, byte[]> bytecode = new HashMap<>();
    private static final List<Closeable> streams = new ArrayList<>();
    private static URLClassLoader library;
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

    public static void main(String[] args) throws Exception {
        library = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()});
        BufferedReader orders = new BufferedReader(new FileReader(args[2]));
        OutputStream statuses = new FileOutputStream(args[3]);
        ThreadGroup threads = new ThreadGroup("main");
        statuses.write(0);
        for (String order; (order = orders.readLine()) != null; ) {
            String[] arguments = order.isEmpty() ? new String[0] : order.split("\t");
            status = 0;
            exited = false;
            openStreams();
            new Thread(threads, () -> runMain(args[1], arguments), "main", STACK_BYTES).start();
            if (!awaitEnd(threads)) Runtime.getRuntime().halt(status);
            closeStreams();
            statuses.write(status);
        }
    }

    private static void runMain(String name, String[] arguments) {
        try {
            Method main = Class.forName(name, true, new Loader()).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (Throwable thrown) {
            if (exited) return;
            status = 1;
            (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
        }
    }

    /** Wait for as long as a real JVM would. False if a thread is left over. */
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
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return library.loadClass(name);
            byte[] code;
            synchronized (bytecode) {
                code = bytecode.computeIfAbsent(name, OracleHost::load);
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
            return file == null ? null : redirect(file.readAllBytes());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Point the constant pool's references to REDIRECTED members at this class (JVMS 4.4). */
    private static byte[] redirect(byte[] code) throws IOException {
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
            if (REDIRECTED.contains(member)) file.putChar(at + 1, (char) (count + 1));
        }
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

    /** The name in the Class or NameAndType constant whose index is stored at `at`. */
    private static String name(ByteBuffer file, int[] offsets, int at) {
        int text = offsets[file.getChar(offsets[file.getChar(at)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
