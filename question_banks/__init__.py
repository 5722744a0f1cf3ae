"""The shipped questions, exams and polls. This file lets the installed package find the folder."""
