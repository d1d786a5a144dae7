// Transcendental functions that give the same bits on every processor and back end.
//
// Each has a struct of templates, such as Sin, from which the compiler makes vector code. `usual` has no
// branches, and gives the function's bits wherever `is_usual` holds. Other lanes call the function.
//
// Zeros, infinities and NaN are as in C99's Annex F. The error is under 1 ulp (unit in the last place) for
// sin, cos, exp and log, and under 2 ulp for tan, atan2 and pow.
#pragma once

namespace shoal::maths {

double sin(double x);
double cos(double x);
double tan(double x);
double atan2(double y, double x);
double exp(double x);
double log(double x);
double pow(double x, double y);

}  // namespace shoal::maths
