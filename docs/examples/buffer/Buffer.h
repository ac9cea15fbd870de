// The class under test. It can be told to have a bug.
#pragma once

#include <string>

class Buffer {
public:
  explicit Buffer(const std::string &bug)
      : putsWhenClosed(bug == "closed-put"), dropsWhenEmpty(bug == "empty-drop") {}

  void open() { opened = true; }
  void close() {
    opened = false;
    count = 0;
  }
  void put(unsigned char value) {
    if ((opened || putsWhenClosed) && count < 2)
      bytes[count++] = value;
  }
  void drop() {
    if (opened && (count > 0 || dropsWhenEmpty))
      --count;
  }

  bool isOpen() const { return opened; }
  int size() const { return count; }

private:
  bool putsWhenClosed, dropsWhenEmpty;
  bool opened = false;
  unsigned char bytes[2] = {};
  int count = 0;
};
