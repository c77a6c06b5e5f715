#include <algorithm>
#include <ostream>
#include <stdexcept>

// A row of numbers in an array of its own.
class Series {
public:
    Series() : items(new int[2]), count(0), room(2) {}

    Series(const Series &other) : items(new int[other.room]), count(other.count), room(other.room) {
        std::copy(other.items, other.items + count, items);
    }

    ~Series() { delete[] items; }

    Series &operator=(const Series &other) {
        Series copy(other);
        std::swap(items, copy.items);
        count = copy.count;
        room = copy.room;
        return *this;
    }

    void add(int value) {
        if (count == room) {
            room *= 2;
            int *larger = new int[room];
            std::copy(items, items + count, larger);
            delete[] items;
            items = larger;
        }
        items[count++] = value;
    }

    int at(int index) const {
        if (index < 0 || index >= count) {
            throw std::out_of_range("no such item");
        }
        return items[index];
    }

    int size() const { return count; }

    Series operator+(const Series &other) const {
        Series both(*this);
        for (int index = 0; index < other.count; index++) {
            both.add(other.items[index]);
        }
        return both;
    }

    friend std::ostream &operator<<(std::ostream &out, const Series &series) {
        for (int index = 0; index < series.count; index++) {
            out << (index > 0 ? " " : "") << series.items[index];
        }
        return out;
    }

private:
    int *items;
    int count;
    int room;
};
