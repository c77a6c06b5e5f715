#include<iostream>
#include<iomanip>
#include<cmath>
using namespace std;
int main(){
int Age=-1,Day=0;
double Dist=0,Price;
string Pass;
//inputs
while(cin){
    cout<<"Age: ";cin>>Age;
    if(Age>=0&&Age<=120)break;
    cout<<"ERROR wrong age"<<endl;}
while(cin){
    cout<<"Distance in km: ";cin>>Dist;
    if(Dist>0&&Dist<=80)break;
    cout<<"ERROR wrong distance"<<endl;}
while(cin){
    cout<<"River pass (y/n): ";cin>>Pass;
    if(Pass=="y"||Pass=="Y"||Pass=="n"||Pass=="N")break;
    cout<<"ERROR wrong letter"<<endl;}
while(cin){
    cout<<"Day (1-7): ";cin>>Day;
    if(Day>=1&&Day<=7)break;
    cout<<"ERROR wrong day"<<endl;}
//price
if(Dist<=5)Price=2.4;
else if(Dist<=25)Price=1.5+0.4*Dist;
else Price=7+0.2*Dist;
Price=fmin(Price,18);
//discount
int ageD=0,passD=0,dayD=0;
if(Age>=5&&Age<=17)ageD=50;
if(Age>=66)ageD=30;
if(Pass=="y"||Pass=="Y")passD=20;
if(Day==6||Day==7){
    if(passD>0)dayD=10;
    else dayD=20;
}
int totalD=ageD+passD+dayD;
Price=Price*(100-totalD)/100;
Price=fmax(Price,1);
if(Age<5)Price=0;
//output
cout<<"Fare: "<<fixed<<setprecision(2)<<Price<<endl;
return 0;
}
