import java.io.*;
import java.util.spi.ToolProvider;

/**
 * Runs javac for one request after another, until its standard input ends. See javac.py.
 *
 * <p>A request is a length, and then that many bytes: the path of a log and javac's arguments, with
 * a null byte between them. The reply is javac's exit status, as one byte on the pipe whose path is
 * the only argument.
 */
public final class OracleJavac {
    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").get();
        DataInputStream requests = new DataInputStream(System.in);
        OutputStream statuses = new FileOutputStream(args[0]);
        while (true) {
            String[] words = new String(requests.readNBytes(requests.readInt()), "UTF-8").split("\0");
            int status;
            try (PrintWriter log = new PrintWriter(words[0], "UTF-8")) {
                status = javac.run(log, log, java.util.Arrays.copyOfRange(words, 1, words.length));
            }
            statuses.write(status);
        }
    }
}
