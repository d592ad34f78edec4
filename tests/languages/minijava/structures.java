// The program's own classes may have the names of library classes.
class List {
    int head;
    List next;

    List(int head, List next) { this.head = head; this.next = next; }
    int sum() { return next == null ? head : head + next.sum(); }
}

class Stack {
    private int[] data = new int[1];
    private int size;

    void push(int x) {
        if (size == data.length) {
            int[] larger = new int[2 * size];
            for (int i = 0; i < size; i++) larger[i] = data[i];
            data = larger;
        }
        data[size++] = x;
    }
    int pop() { return data[--size]; }
    boolean isEmpty() { return size == 0; }
}

class Tree {
    Tree left, right;
    int key;

    static Tree insert(Tree tree, int key) {
        if (tree == null) {
            tree = new Tree();
            tree.key = key;
        } else if (key < tree.key) tree.left = insert(tree.left, key);
        else tree.right = insert(tree.right, key);
        return tree;
    }
    void walk(Stack into) {
        if (left != null) left.walk(into);
        into.push(key);
        if (right != null) right.walk(into);
    }
    boolean equals(Tree other) { return key == other.key; }
}

class Math { static int max(int a, int b) { return a > b ? a : b; } }

public class Main {
    public static void main(String[] args) {
        List list = null;
        for (int i = 1; i <= 3000; i++) list = new List(i, list);
        System.out.println(list.sum() + " " + list.next.next.head);
        Tree tree = null;
        for (int i = 1; i < 11; i++) tree = Tree.insert(tree, i * 7 % 11);
        Stack stack = new Stack();
        tree.walk(stack);
        while (!stack.isEmpty()) System.out.print(stack.pop() + " ");
        System.out.println(Math.max(1, 2) + " " + tree.equals(tree.left));
    }
}
