#include <iostream>
#include <stdexcept>
using namespace std;

#define SMALL 4

// The first 4 numbers go in a normal array.
// When there are more, the rest go in "extra" which is made with new.
class Series {
private:
    int start[SMALL] = {0, 0, 0, 0};
    int *extra = NULL;
    int extraRoom = 0;
    int amount = 0;

public:
    Series() {
    }

    Series(const Series &other) {
        while (amount < other.amount) add(other.at(amount));
    }

    Series &operator=(const Series &other) {
        if (this != &other) {
            amount = 0;    // can keep the memory
            while (amount < other.amount) add(other.at(amount));
        }
        return *this;
    }

    ~Series() {
        // cout << "destructor called" << endl;
        delete[] extra;
    }

    void add(int value) {
        if (amount < SMALL) {
            start[amount] = value;
        }
        else {
            int spot = amount - SMALL;
            if (spot == extraRoom) {
                int *more = new int[extraRoom + SMALL];
                for (int j = 0; j < extraRoom; j++) more[j] = extra[j];
                delete[] extra;
                extra = more;
                extraRoom = extraRoom + SMALL;
            }
            extra[spot] = value;
        }
        amount = amount + 1;
    }

    int at(int index) const {
        if (index <= -1 || index >= amount) {
            throw out_of_range("not in the series");
        }
        else if (index < SMALL) {
            return start[index];
        }
        return extra[index - SMALL];
    }

    int size() const {
        return amount;
    }

    Series operator+(const Series &other) const {
        Series together = *this;
        int j = 0;
        while (j < other.amount) together.add(other.at(j++));
        return together;
    }

    friend ostream &operator<<(ostream &out, const Series &series) {
        for (int j = 1; j <= series.amount; j++) {
            out << series.at(j - 1);
            if (j < series.amount) out << " ";
        }
        return out;
    }
};
