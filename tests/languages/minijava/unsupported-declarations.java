import static java.lang.Math.max; // error: static imports

enum Colour { RED } // error: enums
record Pair(int a, int b) { } // error: records
class Box<T> { } // error: generics

class Main {
    class Inner { } // error: nested classes
    static { } // error: initializer blocks
    double ratio; // error: the type `double`
    static <T> void each(T item) { } // error: generics
    void risky() throws Exception { } // error: exceptions
    int sum(int... all) { return 0; } // error: varargs
    synchronized void alone() { } // error: `synchronized`
    @Deprecated void old() { } // error: annotations
}
