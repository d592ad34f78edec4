interface Shape {
    int SIDES = 0;
    int area();
    default String describe() { return "area " + area(); }
}

interface Solid extends Shape {
    default String describe() { return "solid"; }
}

abstract class Base implements Shape {
    protected String name = "base";

    abstract String kind();
    public String toString() { return kind() + " " + describe() + " " + secret(); }
    private String secret() { return "mine"; }
    Base self() { return this; }
    static String family() { return "bases"; }
}

class Rectangle extends Base {
    String name = "rectangle";
    int width, height;

    public Rectangle(int width, int height) { this.width = width; this.height = height; }
    public int area() { return width * height; }
    String kind() { return name + "/" + super.name; }
    String secret() { return "not an override"; }
    Rectangle self() { return this; }
    static String family() { return "rectangles"; }
}

class Middle extends Rectangle {
    Middle(int side) { super(side, side); }
}

final class Cube extends Middle implements Solid {
    Cube() { super(2); }
    @Override
    public int area() { return 6 * super.area(); }
    @Override
    String kind() { return "cube of " + super.kind(); }
}

public class Main {
    public static void main(String[] args) {
        Shape[] shapes = {new Rectangle(2, 3), new Middle(4), new Cube()};
        for (int i = 0; i < shapes.length; i++) System.out.println(shapes[i]);
        Rectangle r = new Cube();
        Base b = r;
        System.out.println(r.name + " " + b.name + " " + r.self().width + " " + b.self().area());
        System.out.println(b.family() + " " + Cube.family() + " " + Shape.SIDES + r.secret());
        Shape s = b == r ? new Middle(1) : r;
        System.out.println(s.describe() + (s != b));
    }
}
