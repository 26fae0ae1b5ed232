"""Problems for a calculator, a different one for every student, printed with a key.

problem      a student's numbers
class_list   student numbers from the command line and from files
sheet        what stands on the pages of a sheet and of its key
page         text, lines and tables on A4
fonts        the characters that can be printed, and their widths
printing     the PDF files
"""
