class Point {
    private final int x, y;

    Point(int x, int y) { this.x = x; this.y = y; }

    @Override
    public String toString() { return "(" + x + ", " + y + ")"; }
}

class Named extends Point {
    String name;

    Named() { super(1, 2); }

    @Override public String toString() { return name + super.toString(); }
}

class Main {
    public static void main(String... args) {
        String nothing = null;
        System.out.println(1 + 2 + "3" + 4 + 5);
        System.out.println("sum: " + (1 + 2) + true + null);
        System.out.println(nothing);
        System.out.println(nothing + nothing);
        System.out.println(nothing + 1);
        System.out.println("tab\there \"quoted\" back\\slash it's \' \u00e9 é 日本");
        System.out.println("two\nlines");
        System.out.println("// no comment /* either */");
        System.out.println();
        System.out.println("");
        System.out.print("ends\n");
        System.out.print("\n\nafter");
        System.out.println(args.length);
        Point p = new Point(3, -4);
        System.out.println(p);
        System.out.println("at " + p + " and " + new Named());
        String line = "";
        for (int i = 0; i < 3; i++) line += i;
        line += p;
        nothing += 7;
        System.out.println(line + nothing + (nothing == null) + p.toString());
        System.out.print("no line break at the end");
    }
}
