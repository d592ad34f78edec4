public class Shapes {
  static Shape largest(Shape[] shapes) {
    Shape best = null;
    for (Shape shape : shapes) {
      if (best == null || shape.area() > best.area()) {
        best = shape;
      }
    }
    return best;
  }

  public static void main(String[] args) {
    Shape[] shapes = {new Rectangle(2, 7), new Square(4), new Triangle(6, 3)};
    System.out.println("The largest is a " + largest(shapes));
  }
}

interface Shape {
  int area();
}

abstract class Polygon implements Shape {
  abstract String kind();

  @Override
  public String toString() {
    return kind() + " of area " + area();
  }
}

class Rectangle extends Polygon {
  private final int width;
  private final int height;

  Rectangle(int width, int height) {
    this.width = width;
    this.height = height;
  }

  public int area() {
    return width * height;
  }

  String kind() {
    return "rectangle";
  }
}

class Square extends Rectangle {
  Square(int side) {
    super(side, side);
  }

  @Override
  String kind() {
    return "square";
  }
}

class Triangle extends Polygon {
  private final int base;
  private final int height;

  Triangle(int base, int height) {
    this.base = base;
    this.height = height;
  }

  public int area() {
    return base * height / 2;
  }

  String kind() {
    return "triangle";
  }
}
