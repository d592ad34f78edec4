class Main {
    void run(int n, String s, Main m) {
        n = s.length(); // error: the methods of `String`
        boolean same = s.equals("a"); // error: the methods of `String`
    }
}
