class Main {
    void run(int n, String s, Main m) {
        n = count; // error: `count`
        m.runn(1, s, m); // error: no method named `runn`
        n = m.size; // error: no field named `size`
        Mian other; // error: `Mian`
        { int inner = 1; }
        n = inner; // error: `inner`
    }
}
