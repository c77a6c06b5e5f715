#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <string>

class Series
{
public:
  Series () : Series (0) {}
  Series (const Series &other) : Series (other.size ())
  {
    last = std::copy (other.first, other.last, first);
  }
  // rule of five (optional part)
  Series (Series &&other) : Series () { exchange (other); }
  ~Series () { delete[] first; }

  Series &operator= (const Series &other)
  {
    Series spare (other);
    exchange (spare);
    return *this;
  }
  Series &operator= (Series &&other)
  {
    exchange (other);
    return *this;
  }

  void add (int value)
  {
    if (last == limit)
      {
        Series roomy (2 * size () + 1);
        roomy.last = std::copy (first, last, roomy.first);
        exchange (roomy);
      }
    *last = value;
    ++last;
  }

  int at (int index) const
  {
    if (index < 0 || size () <= index)
      throw std::out_of_range ("there is no element " + std::to_string (index));
    return first[index];
  }

  int size () const { return last - first; }
  const int *begin () const { return first; }
  const int *end () const { return last; }

  Series operator+ (const Series &other) const
  {
    Series all (size () + other.size ());
    for (int x : *this) all.add (x);
    for (int x : other) all.add (x);
    return all;
  }

private:
  explicit Series (int slots) : first (new int[slots]), last (first), limit (first + slots) {}

  void exchange (Series &other)
  {
    std::swap (first, other.first);
    std::swap (last, other.last);
    std::swap (limit, other.limit);
  }

  int *first, *last, *limit;
};

std::ostream &
operator<< (std::ostream &out, const Series &series)
{
  std::string text;
  for (int x : series)
    text += std::to_string (x) + " ";
  if (!text.empty ())
    text.pop_back ();
  return out << text;
}
