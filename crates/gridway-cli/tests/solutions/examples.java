// The problem of examples/problems that the variable PROBLEM names, with the mistake that BUG names.
import java.util.*;

public class Main {
    static final String PROBLEM = System.getenv("PROBLEM"), BUG = System.getenv("BUG");
    static final Scanner in = new Scanner(System.in);
    static int rows, cols;
    static String cells;
    static boolean[][] closed;

    static void readMap(int lines) {
        StringBuilder all = new StringBuilder();
        while (lines-- > 0) all.append(in.next());
        cells = all.toString();
    }

    /** Ways 0 to 3 are on the storey, 4 stays, 5 goes up and 6 down. -1 if there is no such floor. */
    static int moved(int cell, int way) {
        int down = new int[] {0, 1, 0, -1, 0, 0, 0}[way], right = new int[] {1, 0, -1, 0, 0, 0, 0}[way];
        int row = cell / cols % rows + down, col = cell % cols + right;
        int other = cell + down * cols + right + (way == 5 ? 1 : way == 6 ? -1 : 0) * rows * cols;
        boolean isInside = row >= 0 && col >= 0 && row < rows && col < cols && other >= 0 && other < cells.length();
        return isInside && "#*".indexOf(cells.charAt(other)) < 0 ? other : -1;
    }

    /** A search with prices of 0 and 1 over a cell and a layer: the heading plus 1, or the time. */
    static int search(int start, int goal, int layers, int ways) {
        boolean[][] done = new boolean[layers][cells.length()];
        boolean isMirrors = PROBLEM.equals("mirrors"), forgets = BUG.equals("forgets-heading");
        for (Deque<int[]> queue = new ArrayDeque<>(List.of(new int[] {0, start, 0})); !queue.isEmpty(); ) {
            int[] at = queue.poll();
            if (at[1] == goal) return at[0];
            if (done[forgets ? 0 : at[2]][at[1]]) continue;
            done[forgets ? 0 : at[2]][at[1]] = true;
            for (int way = 0; way < ways; way++) {
                int other = moved(at[1], way), layer = isMirrors ? way + 1 : Math.min(at[2] + 1, layers - 1);
                if (other < 0 || (closed != null && closed[other][layer])) continue;
                if (isMirrors && (at[2] == 0 || at[2] == layer)) queue.addFirst(new int[] {at[0], other, layer});
                else queue.addLast(new int[] {at[0] + 1, other, layer});
            }
        }
        return -1;
    }

    public static void main(String[] arguments) {
        if (PROBLEM.equals("mirrors")) {
            cols = in.nextInt();
            readMap(rows = in.nextInt());
            System.out.println(search(cells.indexOf('C'), cells.lastIndexOf('C'), 5, 4));
        } else if (PROBLEM.equals("gates")) {
            rows = in.nextInt();
            cols = in.nextInt();
            int count = in.nextInt();
            readMap(rows);
            closed = new boolean[rows * cols][201];
            while (count-- > 0)
                Arrays.fill(closed[(in.nextInt() - 1) * cols + in.nextInt() - 1], in.nextInt(), in.nextInt(), true);
            System.out.println(search(0, rows * cols - 1, 201, BUG.equals("never-waits") ? 4 : 5));
        } else {
            for (int storeys; (storeys = in.nextInt()) > 0; ) {
                rows = in.nextInt();
                cols = in.nextInt();
                readMap(storeys * rows);
                int steps = search(cells.indexOf('S'), cells.indexOf('E'), 1, BUG.equals("only-up") ? 6 : 7);
                System.out.println(steps < 0 ? "Trapped!" : "Escaped in " + steps + " minute(s).");
            }
        }
    }
}
