import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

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
            arguments[index] = new GridwayDriver(lines[index]).parse(method.getGenericParameterTypes()[index]);
        }
        // What the solution prints is not its answer.
        PrintStream results = System.out;
        System.setOut(System.err);
        Constructor<?> constructor = solution.getDeclaredConstructor();
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            results.println(json(method.invoke(constructor.newInstance(), arguments)));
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

    private static String json(Object value) {
        if (value instanceof List<?>) {
            return json(((List<?>) value).toArray());
        }
        if (value instanceof String || value instanceof Character) {
            return '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        if (value == null || !value.getClass().isArray()) {
            return String.valueOf(value);
        }
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int index = 0; index < Array.getLength(value); index++) {
            items.add(json(Array.get(value, index)));
        }
        return items.toString();
    }

    private Object parse(Type type) {
        if (type instanceof ParameterizedType) {
            return parseList(((ParameterizedType) type).getActualTypeArguments()[0]);
        }
        Class<?> itemType = ((Class<?>) type).getComponentType();
        if (itemType != null) {
            List<Object> items = parseList(itemType);
            Object array = Array.newInstance(itemType, items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        if (type == String.class) {
            return parseString();
        }
        if (type == char.class || type == Character.class) {
            return parseString().charAt(0);
        }
        int start = next;
        while (next < line.length() && line.charAt(next) != ',' && line.charAt(next) != ']') {
            next++;
        }
        long number = Long.parseLong(line, start, next, 10);
        if (type == long.class || type == Long.class) {
            return number;
        }
        return Math.toIntExact(number);
    }

    private String parseString() {
        StringBuilder text = new StringBuilder();
        while (line.charAt(++next) != '"') {
            if (line.charAt(next) == '\\') {
                next++;
            }
            text.append(line.charAt(next));
        }
        next++;
        return text.toString();
    }

    private List<Object> parseList(Type itemType) {
        List<Object> items = new ArrayList<>();
        // Each item follows the bracket or a comma.
        while (line.charAt(next++) != ']') {
            if (line.charAt(next) != ']') {
                items.add(parse(itemType));
            }
        }
        return items;
    }
}
