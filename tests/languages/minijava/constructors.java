class Log {
    static int say(String text) { System.out.println(text); return 1; }
}

class Animal {
    static int count;
    static final int LEGS = 2 * 2;
    static int first = Log.say("Animal is loaded");
    int id = ++count;
    int a = Log.say("Animal's field");
    boolean tame;
    Animal friend;

    Animal() { this("nobody"); Log.say("Animal()"); }
    Animal(String name) { Log.say("Animal(" + name + ")"); greet(); }
    Animal(int age) { Log.say("Animal(int)"); }
    void greet() { }
}

class Dog extends Animal {
    static int second = Log.say("Dog is loaded");
    int tricks = 3 + a;

    Dog() { Log.say("Dog() " + tricks); }
    Dog(int age) {
        super(age + Log.say("argument"));
        if (age > 1) return;
        tricks = 0;
    }
    void greet() { Log.say("tricks so far: " + tricks); }
}

class Puppy extends Dog { int toys = tricks + 1; }

class Single {
    private static Single only;
    private Single() { }
    static Single get() {
        if (only == null) only = new Single();
        return only;
    }
}

public class Main {
    public static void main(String[] args) {
        Log.say("start");
        Puppy p = new Puppy();
        new Dog(5);
        System.out.println(p.toys + " " + p.id + " " + Animal.count + " " + p.tame + " " + p.friend);
        Animal.count += Dog.LEGS;
        System.out.println(p.count + " " + (Single.get() == Single.get()));
    }
}
