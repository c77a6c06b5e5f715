// I did C last term so this uses realloc
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <stdexcept>

class Series {
    int *p;
    int len, cap;

    void fit(int need) {
        while (cap < need) cap *= 2;
        p = (int *) realloc(p, cap * sizeof(int));
    }

  public:
    Series() : p(NULL), len(0), cap(1) { fit(1); }
    Series(const Series &o) : Series() { *this = o; }
    ~Series() { free(p); }

    Series &operator=(const Series &o) {
        fit(o.len);
        memmove(p, o.p, o.len * sizeof(int));
        len = o.len;
        return *this;
    }

    void add(int v) {
        if (len == cap) fit(len + 1);
        *(p + len++) = v;
    }

    int size() const { return len; }

    int at(int i) const {
        if (i < 0) throw std::out_of_range("negative");
        if (i >= len) throw std::out_of_range("too big");
        return *(p + i);
    }

    Series operator+(const Series &o) const {
        Series r;
        r.fit(len + o.len);
        memcpy(r.p, p, len * sizeof(int));
        memcpy(r.p + len, o.p, o.len * sizeof(int));
        r.len = len + o.len;
        return r;
    }

    void print(std::ostream &out) const {
        for (int *q = p; q < p + len; q++) {
            if (q != p) out << ' ';
            out << *q;
        }
    }
};

std::ostream &operator<<(std::ostream &out, const Series &s) {
    s.print(out);
    return out;
}

int main() {
    Series a, b;
    for (int i = 1; i <= 5; i++) a.add(i * i);
    b = a + a;
    std::cout << "a: " << a << "\nb: " << b << std::endl;
    try {
        a.at(99);
    } catch (std::out_of_range &e) {
        std::cout << "caught " << e.what() << std::endl;
    }
    return 0;
}
