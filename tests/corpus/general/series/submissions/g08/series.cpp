#include<iostream>
#include<stdexcept>
using namespace std;
class Series{
int*a;int top;int lim;
public:
Series(){lim=2;top=-1;a=new int[lim];}
Series(const Series&o){
    lim=o.lim;top=o.top;
    a=new int[lim];
    for(int i=0;i<=top;i++)a[i]=o.a[i];
}
~Series(){delete[]a;}
Series&operator=(const Series&o){
    if(this!=&o){
    delete[]a;
    lim=o.lim;top=o.top;
    a=new int[lim];
    for(int i=0;i<=top;i++)a[i]=o.a[i];
    }
    return *this;
}
// same as push in the stack lab
void add(int value){
    if(top+1==lim){
        int*b=new int[lim*2];
        for(int i=0;i<=top;i++)b[i]=a[i];
        a=b;
        lim=lim*2;
        //cout<<"grew to "<<lim<<endl;
    }
    a[++top]=value;
}
int at(int index)const{
    if(index<0||index>top)throw out_of_range("error");
    return a[index];
}
int size()const{return top+1;}
Series operator+(const Series&o)const{
    Series t=*this;
    for(int i=0;i<=o.top;i++)t.add(o.a[i]);
    return t;
}
friend ostream&operator<<(ostream&out,const Series&s){
    for(int i=0;i<s.top;i++)out<<s.a[i]<<" ";
    if(s.top>=0)out<<s.a[s.top];
    return out;
}
};
