#include <iostream>
#include <stdexcept>
using namespace std;

class Series
{
    int* nums;
    int n;

public:
    Series()
    {
        nums = nullptr;
        n = 0;
    }

    Series(const Series& other)
    {
        nums = nullptr;
        n = 0;
        for (int i = 0; i < other.n; i++)
            add(other.nums[i]);
    }

    Series& operator=(const Series& other)
    {
        if (this == &other)
            return *this;
        delete[] nums;
        nums = nullptr;
        n = 0;
        for (int i = 0; i < other.n; i++)
            add(other.nums[i]);
        return *this;
    }

    ~Series()
    {
        delete[] nums;
    }

    // makes the array one bigger each time
    void add(int value)
    {
        int* temp = new int[n + 1];
        for (int i = 0; i < n; i++)
            temp[i] = nums[i];
        temp[n] = value;
        delete[] nums;
        nums = temp;
        n++;
    }

    int at(int index) const
    {
        if (index >= 0 && index < n)
            return nums[index];
        throw out_of_range("bad index");
    }

    int size() const
    {
        return n;
    }

    Series operator+(const Series& other) const
    {
        Series answer;
        for (int i = 0; i < n + other.n; i++)
            answer.add(i < n ? nums[i] : other.nums[i - n]);
        return answer;
    }
};

ostream& operator<<(ostream& out, const Series& series)
{
    for (int i = 0; i < series.size(); i++)
    {
        out << series.at(i);
        if (i != series.size() - 1)
            out << " ";
    }
    return out;
}
