mod enumeration;
mod functions;
mod many_variables;
mod random;
