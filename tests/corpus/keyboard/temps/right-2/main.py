# -*- coding: utf-8 -*-
import sys, io, locale
locale.setlocale(locale.LC_ALL, "")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", line_buffering=True)
sys.stdin.reconfigure(encoding="utf-8")
grad = "\N{DEGREE SIGN}"
θ = locale.atof(input(f"Temperature in {grad}C: "))
f = locale.format_string("%.1f", θ * 1.8 + 32)
print(round(θ, 1), grad + "C", chr(8594), f, grad + "F")
print(["\U0001F31E above freezing", "\033[38;5;39m❄\033[m freezing"][θ <= 0])
