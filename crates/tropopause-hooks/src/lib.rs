//! Validator hooks: rules that no schema states, one module per service.
