enum Slot<T> {
    Empty,
    Full(T),
}
