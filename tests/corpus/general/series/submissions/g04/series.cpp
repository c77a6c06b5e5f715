#include <iostream>
#include <stdexcept>
using namespace std;

const int CHUNK = 10;

class Series{
private:
	int *arr;
	int length;
	int maxLength;

	void copyFrom(const Series &s){
		length = s.length;
		maxLength = s.maxLength;
		arr = new int[maxLength]{};
		for(int i=0;i<length;i++){
			arr[i] = s.arr[i];
		}
	}
public:
	//constructor
	Series(){
		length = 0;
		maxLength = CHUNK;
		arr = new int[CHUNK]{};
	}
	//copy constructor
	Series(const Series &other){ copyFrom(other); }
	//destructor
	~Series(){ delete [] arr; }

	Series &operator=(const Series &other){
		if(this != &other){
			delete [] arr;
			copyFrom(other);
		}
		return *this;
	}

	void add(int value){
		arr[length] = value;
		length++;
		if(length == maxLength){
			maxLength = maxLength + CHUNK;
			int *big = new int[maxLength]{};
			for(int i=0;i<length;i++){
				big[i] = arr[i];
			}
			delete [] arr;
			arr = big;
		}
	}

	int at(int index) const{
		if(index < 0 || index > length){
			throw out_of_range("Index out of range!");
		}
		return arr[index];
	}

	int size() const{ return length; }

	Series operator+(const Series &other) const{
		Series s3;
		for(int i=0;i<length;i++) s3.add(arr[i]);
		for(int i=0;i<other.length;i++) s3.add(other.arr[i]);
		return s3;
	}

	friend ostream &operator<<(ostream &out, const Series &series){
		for(int i=0;i<series.length;i++){
			if(i) out << " ";
			out << series.arr[i];
		}
		return out;
	}
};
