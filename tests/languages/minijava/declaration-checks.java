interface Runs { void run(); }
class Lazy implements Runs { } // error: must implement `run()`
class Egg extends Hen { } // error: inherits from itself
class Hen extends Egg { } // error: inherits from itself
class Twin { }
class Twin { } // error: already a class named `Twin`

abstract class Base {
    Base(int n) { }
    int size() { return 0; }
    final void fixed() { }
    abstract void filled() { } // error: cannot have a body
}

abstract class Bare extends Base { } // error: starts with `super(…);`

abstract class Derived extends Base {
    int x;
    int x; // error: already a field named `x`

    Derived() { } // error: starts with `super(…);`
    Derived(int n) {
        super(n);
        this(); // error: only the first statement
    }
    Lazy(boolean b) { super(1); } // error: a constructor has the name of its class
    boolean size() { return true; } // error: must return `int`
    void fixed() { } // error: that is final
    @Override void sise() { } // error: overrides nothing
    void same(int a) { }
    void same(int b) { } // error: `same(int)` is already declared
    void empty(); // error: needs a body
    void make() { new Base(1); } // error: `Base` is abstract
    int sign(int n) { if (n > 0) return 1; } // error: without a `return`
    int leaves() { while (true) { break; } } // error: without a `return`
    int stays() { while (true) { } }
}

class Loop {
    abstract void open(); // error: must be abstract itself
    Loop() { this(); } // error: calls itself
    void f(String s) { }
    void f(Loop l) { }
    void g() { f(null); } // error: ambiguous
}
