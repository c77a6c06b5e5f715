/*  series.cpp
    TODO: split into .h and .cpp if there is time  */
#include <iostream>
#include <stdexcept>

class Series
{
    public:
        Series();
        Series(const Series& source);
        ~Series();
        Series& operator=(const Series& source);
        Series& operator+=(const Series& source);
        Series  operator+(const Series& source) const;
        void add(int number);
        int  at(int pos) const;
        int  size() const;
        bool empty() const { return howMany == 0; }

    private:
        static int* clone(const int* from, int amount, int slots);
        int* store;
        int  howMany;
        int  slots;
};

int* Series::clone(const int* from, int amount, int slots)
{
    int* to = new int[slots];
    while (amount-- > 0)
        to[amount] = from[amount];
    return to;
}

Series::Series() : store(0), howMany(0), slots(0) {}

Series::Series(const Series& source)
    : store(clone(source.store, source.howMany, source.howMany)),
      howMany(source.howMany), slots(source.howMany) {}

Series::~Series()
{
    if (store != 0)
        delete[] store;
}

Series& Series::operator=(const Series& source)
{
    // copy first, then a = a is safe too
    int* mine = clone(source.store, source.howMany, source.slots);
    delete[] store;
    store   = mine;
    howMany = source.howMany;
    slots   = source.slots;
    return *this;
}

void Series::add(int number)
{
    if (howMany == slots)
    {
        slots = empty() ? 1 : slots * 2;
        int* wider = clone(store, howMany, slots);
        delete[] store;
        store = wider;
    }
    store[howMany++] = number;
}

int Series::at(int pos) const
{
    if (empty())
        throw std::out_of_range("the series is empty");
    if (pos < 0 || pos >= howMany)
        throw std::out_of_range("position does not exist");
    return store[pos];
}

int Series::size() const { return howMany; }

Series& Series::operator+=(const Series& source)
{
    const int stop = source.howMany;
    for (int k = 0; k < stop; k++)
        add(source.store[k]);
    return *this;
}

Series Series::operator+(const Series& source) const
{
    return Series(*this) += source;
}

std::ostream& operator<<(std::ostream& stream, const Series& s)
{
    bool firstTime = true;
    for (int k = 0; k < s.size(); k++)
    {
        if (!firstTime)
            stream << " ";
        stream << s.at(k);
        firstTime = false;
    }
    return stream;
}
