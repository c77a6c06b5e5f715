#include <iostream>
#include <stdexcept>
#include <algorithm>
using std::ostream;

class Series {
  private:
    int total = 0;
    int space = 3;
    int* list = new int[3];

    void changeSpace(int newSpace) {
      int* newList = new int[newSpace];
      std::copy_n(list, total, newList);
      delete[] list;
      list = newList;
      space = newSpace;
    }

  public:
    Series() {}
    Series(const Series& other) {
      changeSpace(other.space);
      total = other.total;
      std::copy_n(other.list, total, list);
    }
    ~Series() {
      delete[] list;
      list = nullptr;
    }
    Series& operator=(const Series& other) {
      if (list == other.list) return *this;
      total = 0;
      changeSpace(other.space);
      total = other.total;
      std::copy_n(other.list, total, list);
      return *this;
    }
    void add(int value) {
      if (total == space) changeSpace(space * 3);
      list[total] = value;
      total += 1;
    }
    int at(int index) const {
      if (index < 0 or index >= total) throw std::out_of_range("oops");
      else return list[index];
    }
    int size() const {
      return total;
    }
    Series operator+(const Series& other) const {
      Series c(*this);
      std::for_each(other.list, other.list + other.total, [&](int x) { c.add(x); });
      return c;
    }
    friend ostream& operator<<(ostream& out, const Series& series);
};

ostream& operator<<(ostream& out, const Series& series) {
  for (int x = 0; x < series.total; x++) {
    out << series.list[x];
    if (x + 1 < series.total) out << ", ";
  }
  return out;
}
