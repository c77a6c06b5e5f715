// Series class - rule of three
#include <iostream>
#include <stdexcept>

class Series {
 public:
  Series();
  Series(const Series &other);
  Series &operator=(const Series &other);
  ~Series();
  void add(int value);
  int at(int index) const;
  int size() const;
  Series operator+(const Series &other) const;
  friend std::ostream &operator<<(std::ostream &out, const Series &series);

 private:
  int size_;
  int capacity_;
  int *data_;
};

Series::Series() : size_(0), capacity_(4), data_(new int[4]) {}

Series::Series(const Series &other)
    : size_(other.size_), capacity_(other.capacity_), data_(new int[other.capacity_]) {
  for (int i = 0; i < size_; ++i) data_[i] = other.data_[i];
}

Series &Series::operator=(const Series &other) {
  delete[] data_;
  size_ = other.size_;
  capacity_ = other.capacity_;
  data_ = new int[capacity_]();
  for (int i = 0; i < size_; ++i) data_[i] = other.data_[i];
  return *this;
}

Series::~Series() { delete[] data_; }

void Series::add(int value) {
  if (size_ >= capacity_) {
    int *old = data_;
    capacity_ += capacity_;
    data_ = new int[capacity_];
    for (int i = 0; i < size_; ++i) data_[i] = old[i];
    delete[] old;
  }
  data_[size_] = value;
  ++size_;
}

int Series::at(int index) const {
  if (index < 0 || index > size_ - 1) throw std::out_of_range("Series::at");
  return data_[index];
}

int Series::size() const { return size_; }

Series Series::operator+(const Series &other) const {
  Series sum = *this;
  for (int i = 0; i < other.size(); ++i) sum.add(other.at(i));
  return sum;
}

std::ostream &operator<<(std::ostream &out, const Series &series) {
  if (series.size_ == 0) return out;
  out << series.data_[0];
  for (int i = 1; i < series.size_; ++i) out << ' ' << series.data_[i];
  return out;
}
