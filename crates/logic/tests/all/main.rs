mod enumeration;
mod many_variables;
mod random;
