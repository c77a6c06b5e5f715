#include <iostream>
#include <stdexcept>

class Series {
    int sz;
    int* v;

    // throws the old numbers away and makes room for n new ones
    void reset(int n) {
        delete[] v;
        v = new int[n]();
        sz = n;
    }

public:
    Series(): sz{0}, v{nullptr} {}

    Series(const Series& b): sz{0}, v{nullptr} {
        reset(b.sz);
        for (auto i = 0; i < sz; ++i) v[i] = b.v[i];
    }

    Series& operator=(const Series& b) {
        if (this == &b) return *this;
        reset(b.sz);
        for (auto i = 0; i < sz; ++i) v[i] = b.v[i];
        return *this;
    }

    ~Series() { delete[] v; }

    void add(int value) {
        Series backup{*this};
        reset(sz + 1);
        for (auto i = 0; i < backup.sz; ++i) v[i] = backup.v[i];
        v[sz - 1] = value;
    }

    int at(int index) const {
        if (index < 0 || index >= sz) throw std::out_of_range{"at()"};
        return v[index];
    }

    int size() const { return sz; }

    Series operator+(const Series& b) const {
        Series c;
        c.reset(sz + b.sz);
        for (auto i = 0; i < sz; ++i) c.v[i] = v[i];
        for (auto i = 0; i < b.sz; ++i) c.v[b.sz + i] = b.v[i];
        return c;
    }

    friend std::ostream& operator<<(std::ostream& os, const Series& s) {
        for (auto i = 0; i < s.sz; ++i) {
            os << s.v[i] << (i < s.sz - 1 ? " " : "");
        }
        return os;
    }
};

/* my test
int main() {
    Series a, b;
    a.add(1); a.add(2);
    b.add(3); b.add(4);
    std::cout << a + b << "\n";
}
*/
