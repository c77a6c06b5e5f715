// Assignment 7
#include <iostream>
#include <sstream>
#include <stdexcept>

using namespace std;

class Series {
public:
    Series() {
        this->elements = new int[5];
        this->numElements = 0;
        this->arraySize = 5;
    }

    Series(const Series &other) : Series() {
        this->addAll(other);
    }

    ~Series() {
        delete[] this->elements;
    }

    Series &operator=(const Series &other) {
        if (this != &other) {
            this->addAll(other);
        }
        return *this;
    }

    void add(int value) {
        if (this->numElements == this->arraySize) {
            this->arraySize += 5;
            int *replacement = new int[this->arraySize];
            int i = 0;
            while (i < this->numElements) {
                replacement[i] = this->elements[i];
                i++;
            }
            delete[] this->elements;
            this->elements = replacement;
        }
        this->elements[this->numElements] = value;
        this->numElements++;
    }

    int at(int index) const {
        bool valid = index >= 0 && index < this->numElements;
        if (valid == false) {
            throw out_of_range("IndexOutOfBounds");
        }
        return this->elements[index];
    }

    int size() const {
        return this->numElements;
    }

    Series operator+(const Series &other) const {
        Series combined;
        combined.addAll(*this);
        combined.addAll(other);
        return combined;
    }

    string toString() const {
        stringstream ss;
        for (int i = 0; i < this->numElements; i++) {
            ss << (i == 0 ? "" : " ") << this->elements[i];
        }
        return ss.str();
    }

private:
    int *elements;
    int numElements;
    int arraySize;

    // like addAll in Java
    void addAll(const Series &source) {
        for (int i = 0; i < source.size(); i++) {
            this->add(source.at(i));
        }
    }
};

ostream &operator<<(ostream &out, const Series &series) {
    return out << series.toString();
}
