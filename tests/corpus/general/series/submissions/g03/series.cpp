#include <cstddef>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>

class Series {
public:
    Series() = default;
    ~Series() = default;   // unique_ptr cleans up

    Series(const Series& rhs) { append(rhs); }

    Series& operator=(const Series& rhs) {
        if (&rhs != this) {
            used = 0;
            append(rhs);
        }
        return *this;
    }

    void add(int value) {
        reserve(used + 1);
        buffer[used++] = value;
    }

    int at(int index) const {
        // a negative index turns into a huge one
        if (static_cast<std::size_t>(index) >= used)
            throw std::out_of_range("index " + std::to_string(index) + " is out of range");
        return buffer[index];
    }

    int size() const { return static_cast<int>(used); }

    Series operator+(const Series& rhs) const {
        Series joined;
        joined.append(*this);
        joined.append(rhs);
        return joined;
    }

    friend std::ostream& operator<<(std::ostream& os, const Series& s) {
        const char* gap = "";
        for (std::size_t k = 0; k != s.used; ++k) {
            os << gap << s.buffer[k];
            gap = " ";
        }
        return os;
    }

private:
    void reserve(std::size_t wanted) {
        if (wanted <= allocated) return;
        allocated = wanted + wanted / 2;
        auto next = std::make_unique<int[]>(allocated);
        for (std::size_t k = 0; k != used; ++k) next[k] = buffer[k];
        buffer = std::move(next);
    }

    void append(const Series& from) {
        for (std::size_t k = 0; k != from.used; ++k) add(from.buffer[k]);
    }

    std::unique_ptr<int[]> buffer;
    std::size_t used = 0;
    std::size_t allocated = 0;
};
