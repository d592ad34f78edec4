class Names {
  int price$; // error: `$` in names is not part of MiniJava
}
