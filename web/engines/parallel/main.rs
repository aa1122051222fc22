fn main() {
    lockstep_engine::serve(lockstep_core::engines::PARALLEL);
}
