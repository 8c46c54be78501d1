import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Calls a method of a class as LeetCode does: a JSON argument on each line, and the result as JSON. */
class GridwayDriver {
    private final String line;
    private int next;

    private GridwayDriver(String line) {
        this.line = line;
    }

    /** Takes the names of the class and of the method. */
    public static void main(String[] names) throws Throwable {
        String[] lines = new String(System.in.readAllBytes(), "UTF-8").split("\n");
        Class<?> solution = Class.forName(names[0]);
        Method method = find(solution, names[1], lines.length);
        Object[] arguments = new Object[lines.length];
        for (int index = 0; index < lines.length; index++) {
            arguments[index] = new GridwayDriver(lines[index]).parse(method.getParameterTypes()[index]);
        }
        // What the solution prints is not its answer.
        PrintStream results = System.out;
        System.setOut(System.err);
        Constructor<?> constructor = solution.getDeclaredConstructor();
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            results.println(method.invoke(constructor.newInstance(), arguments));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static Method find(Class<?> solution, String name, int count) throws NoSuchMethodException {
        for (Method method : solution.getDeclaredMethods()) {
            boolean isPrivate = Modifier.isPrivate(method.getModifiers());
            if (method.getName().equals(name) && method.getParameterCount() == count && !isPrivate) {
                return method;
            }
        }
        throw new NoSuchMethodException(name + " with " + count + " arguments");
    }

    private Object parse(Class<?> type) {
        if (type.isArray()) {
            return parseArray(type.getComponentType());
        }
        if (type == char.class) {
            next += "\"c\"".length();
            return line.charAt(next - 2);
        }
        int start = next;
        while (next < line.length() && line.charAt(next) != ',' && line.charAt(next) != ']') {
            next++;
        }
        long number = Long.parseLong(line, start, next, 10);
        if (type == long.class) {
            return number;
        }
        return Math.toIntExact(number);
    }

    private Object parseArray(Class<?> itemType) {
        List<Object> items = new ArrayList<>();
        // Each item follows the bracket or a comma.
        while (line.charAt(next++) != ']') {
            if (line.charAt(next) != ']') {
                items.add(parse(itemType));
            }
        }
        Object array = Array.newInstance(itemType, items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }
}
