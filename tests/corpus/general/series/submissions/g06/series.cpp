#include <ostream>
#include <stdexcept>

/**
 * A list of ints that grows by itself.
 */
class Series
{
public:
    /** Empty series */
    Series() : m_values(new int[8]), m_count(0), m_capacity(8) { }

    /** Deep copy */
    Series(const Series &other)
    {
        m_count = other.m_count;
        m_capacity = other.m_capacity;
        m_values = new int[m_count];
        for (int i = 0; i < m_count; i++) { m_values[i] = other.m_values[i]; }
    }

    /** Assignment */
    Series &operator=(const Series &other)
    {
        int *values = new int[other.m_capacity];
        for (int i = 0; i < other.m_count; i++) { values[i] = other.m_values[i]; }
        delete[] m_values;
        m_values = values;
        m_count = other.m_count;
        m_capacity = other.m_capacity;
        return *this;
    }

    ~Series() { delete[] m_values; }

    /** Puts value at the end */
    void add(int value)
    {
        if (isFull()) { grow(); }
        m_values[m_count++] = value;
    }

    int at(int index) const
    {
        if (!(0 <= index && index < m_count)) { throw std::out_of_range("invalid index"); }
        return m_values[index];
    }

    int size() const { return m_count; }

    /** This one followed by the other one */
    Series operator+(const Series &other) const
    {
        Series result;
        for (int i = 0; i < size(); i++) { result.add(at(i)); }
        for (int i = 0; i < other.size(); i++) { result.add(other.at(i)); }
        return result;
    }

private:
    bool isFull() const { return m_count == m_capacity; }

    void grow()
    {
        int *values = new int[m_capacity * 2];
        for (int i = 0; i < m_count; i++) { values[i] = m_values[i]; }
        delete[] m_values;
        m_values = values;
        m_capacity *= 2;
    }

    int *m_values;
    int m_count;
    int m_capacity;
};

std::ostream &operator<<(std::ostream &out, const Series &series)
{
    for (int i = 0; i < series.size(); i++)
    {
        if (i > 0) { out << " "; }
        out << series.at(i);
    }
    return out;
}
