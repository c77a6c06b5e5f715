#adding quiz
import random
level=input("Choose a level (1 or 2): ")
while level!="1" and level!="2":
    print("invalid level")
    level=input("Choose a level (1 or 2): ")
digits=int(level)
smallest=10**(digits-1)
biggest=10**digits-1
correct=0
question=1
while question<=5:
    num1=random.randint(smallest,biggest)
    num2=random.randint(smallest,biggest)
    total=num1+num2
    goes=0
    while goes<3:
        answer=int(input("Question "+str(question)+": "+str(num1)+" + "+str(num2)+" = "))
        if answer==total:
            print("Right!")
            correct=correct+1
            goes=99
        else:
            print("Not quite.")
            goes=goes+1
    if goes==3:
        print("The answer is "+str(total)+".")
    question=question+1
print("You scored "+str(correct)+" out of 5.")
