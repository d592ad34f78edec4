class Node {
    int key = 3;
    Node next;
}

class Main {
    static int twice(int parameter) { return 2 * parameter; }

    public static void main(String[] args) {
        int number = twice(21);
        boolean flag = number > 1;
        String word = "hi";
        Node node = new Node();
        Node none = node.next;
        Node[] nodes = new Node[2];
        nodes[1] = node;
        for (int index = 0; index < 1; index++) { int inner = index; }
        System.out.println("a\nb");
    }
}
