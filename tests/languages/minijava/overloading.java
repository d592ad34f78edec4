class A { String who(A a) { return "A.who(A)"; } }
class B extends A {
    String who(A a) { return "B.who(A)"; }
    String who(B b) { return "B.who(B)"; }
}
class C extends B { }

public class Main {
    int value = 1;

    static String f() { return "none"; }
    static String f(int n) { return "int"; }
    static String f(boolean b) { return "boolean"; }
    static String f(String s) { return "String"; }
    static String f(int[] a) { return "int[]"; }
    static String f(A a) { return "A"; }
    static String f(B b) { return "B"; }
    static String f(int n, String s) { return "int, String"; }
    static String g(A a) { return "A"; }
    static String g(C c) { return "C"; }

    int value() { return value; }

    int shadow(int value) {
        this.value += value;
        return value;
    }

    int later() {
        int before = value;
        int value = 100;
        return before + value + value();
    }

    public static void main(String[] args) {
        A a = new C();
        B b = new C();
        System.out.println(f() + f(1) + f(1 < 2) + f("s" + 1) + f(new int[1]) + f(1, null));
        System.out.println(f(a) + f(b) + f(new C()) + f(f(f(2))) + g(null) + g(b));
        System.out.println(a.who(b) + b.who(a) + b.who(b) + new A().who(b));
        Main main = new Main();
        System.out.println(main.shadow(5) + " " + main.later() + " " + f(main.value));
    }
}
