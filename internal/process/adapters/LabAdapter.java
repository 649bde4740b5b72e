import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

/** Calls a Java method or constructor for the lab. ../function.go says what an adapter does. */
public class LabAdapter {
    static List<String> members;

    public static void main(String[] args) throws Exception {
        String mark = args[0], name = args[2];
        members = Arrays.asList(args).subList(3, args.length);
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        // A system call for each line that it prints would hide the function's own time.
        PrintStream answers = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, "UTF-8");
        System.setOut(answers);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        List<Executable> functions = find(name);
        answers.print("\n" + mark + "\n");
        answers.flush();
        for (String line; (line = questions.readLine()) != null;) {
            List<?> arguments = (List<?>) parse(Pattern.compile("\"([^\"]*)\"|-?\\d+|[\\[\\]]").matcher(line.substring(1)));
            String answer = call(functions, arguments);
            answers.print("\n" + mark + " " + answer + "\n");
            answers.flush();
        }
        System.exit(0);
    }

    /** Returns the methods of a name in all the compiled classes, or else the constructors of such a class. */
    static List<Executable> find(String name) throws Exception {
        List<Executable> found = new ArrayList<>();
        Path root = Paths.get(System.getProperty("java.class.path"));
        for (Path file : Files.walk(root).sorted().collect(Collectors.toList())) {
            String path = root.relativize(file).toString();
            if (!path.endsWith(".class") || path.startsWith("LabAdapter")) continue;
            String className = path.substring(0, path.length() - 6).replace(File.separatorChar, '.');
            Class<?> c = Class.forName(className, false, LabAdapter.class.getClassLoader());
            for (Method m : c.getDeclaredMethods()) if (m.getName().equals(name)) found.add(0, m);
            if (c.getSimpleName().equals(name)) found.addAll(Arrays.asList(c.getDeclaredConstructors()));
        }
        return found;
    }

    /** Reads a list, a text or a number. It returns null at the end of a list. */
    static Object parse(Matcher m) {
        m.find();
        if (!m.group().equals("[")) return m.group().equals("]") ? null : m.group(1) != null ? m.group(1) : Long.valueOf(m.group());
        List<Object> list = new ArrayList<>();
        for (Object item; (item = parse(m)) != null;) list.add(item);
        return list;
    }

    static String call(List<Executable> functions, List<?> arguments) {
        for (Executable f : functions) {
            try {
                return "[\"value\"," + plain(invoke(f, arguments)) + "]";
            } catch (InvocationTargetException thrown) {
                Throwable e = thrown.getCause();
                boolean isSlip = e instanceof Error || e instanceof NullPointerException || e instanceof IndexOutOfBoundsException
                    || e instanceof ArithmeticException || e instanceof ClassCastException || e instanceof NoSuchElementException;
                String place = isSlip && e.getStackTrace().length > 0 ? " at " + e.getStackTrace()[0] : "";
                return "[\"" + (isSlip ? "error" : "refusal") + "\"," + quote(e + place) + "]";
            } catch (ReflectiveOperationException | RuntimeException misfit) {
                continue; // another of that name may fit
            }
        }
        return "[\"misfit\"," + quote("there is only " + functions) + "]";
    }

    static Object invoke(Executable f, List<?> arguments) throws ReflectiveOperationException {
        f.setAccessible(true);
        if (f instanceof Constructor) return ((Constructor<?>) f).newInstance(convert(arguments, f));
        if (Modifier.isStatic(f.getModifiers())) return ((Method) f).invoke(null, convert(arguments, f));
        // A method without parameters works on what its object was made from.
        boolean madeFromThem = f.getParameterCount() == 0;
        List<?> own = madeFromThem ? Arrays.asList() : arguments;
        Object[] converted = convert(own, f);
        return ((Method) f).invoke(convert(madeFromThem ? arguments : Arrays.asList(), f.getDeclaringClass()), converted);
    }

    static Object[] convert(List<?> values, Executable f) throws ReflectiveOperationException {
        if (values.size() != f.getParameterCount()) throw new NoSuchMethodException();
        Object[] converted = new Object[values.size()];
        for (int i = 0; i < converted.length; i++) converted[i] = convert(values.get(i), f.getGenericParameterTypes()[i]);
        return converted;
    }

    /** Turns an argument into the function's own type, and throws if it does not fit. */
    static Object convert(Object value, Type type) throws ReflectiveOperationException {
        Class<?> c = (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
        String text = value.toString();
        if (!(value instanceof List)) {
            if (c == String.class || c == Object.class && value instanceof String) return text;
            if ((c == char.class || c == Character.class) && text.length() == 1) return text.charAt(0);
            return c == long.class || c == Long.class ? (Object) Long.valueOf(text) : (Object) Integer.valueOf(text);
        }
        List<?> values = (List<?>) value;
        if (!c.isArray() && !c.isAssignableFrom(ArrayList.class)) {
            for (Constructor<?> f : c.getDeclaredConstructors()) if (f.getParameterCount() == values.size()) return invoke(f, values);
            throw new NoSuchMethodException();
        }
        Type inner = c.isArray() ? c.getComponentType()
            : type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class;
        Object array = Array.newInstance(c.isArray() ? c.getComponentType() : Object.class, values.size());
        for (int i = 0; i < values.size(); i++) Array.set(array, i, convert(values.get(i), inner));
        return c.isArray() ? array : new ArrayList<>(Arrays.asList((Object[]) array));
    }

    /** Writes a value as JSON, with only text, numbers and lists. */
    static String plain(Object value) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) return String.valueOf(value);
        List<Object> items = new ArrayList<>();
        Class<?> c = value.getClass();
        if (c.isArray()) for (int i = 0; i < Array.getLength(value); i++) items.add(Array.get(value, i));
        else if (value instanceof Iterable) ((Iterable<?>) value).forEach(items::add);
        else if (c.getName().startsWith("java.") || c.isEnum()) return quote(value.toString());
        else addMembers(value, items);
        StringJoiner list = new StringJoiner(",", "[", "]");
        for (Object item : items) list.add(plain(item));
        return list.toString();
    }

    static void addMembers(Object value, List<Object> items) throws ReflectiveOperationException {
        for (String member : members) {
            for (Method m : value.getClass().getDeclaredMethods()) {
                if (!m.getName().equals(member) || m.getParameterCount() > 0 || Modifier.isPrivate(m.getModifiers())) continue;
                m.setAccessible(true);
                items.add(m.invoke(value));
            }
        }
        if (!items.isEmpty()) return;
        for (Field field : value.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) items.add(field.get(value));
        }
    }

    static String quote(String text) {
        return text.chars().mapToObj(c -> String.format("\\u%04x", c)).collect(Collectors.joining("", "\"", "\""));
    }
}
