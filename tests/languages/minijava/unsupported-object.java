class Main {
    void run(int n, String s, Main m) {
        n = m.hashCode(); // error: the methods of `Object`
    }
}
