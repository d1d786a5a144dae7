// Writing results so that none is ever left half written.
#pragma once

#include <cstdint>
#include <string>

#include "shoal/error.hpp"

namespace shoal::io {

class OutputError : public Error {
public:
    using Error::Error;
};

// Whoever was reading the pipe has seen enough.
class ReaderLeft : public Error {
public:
    ReaderLeft() : Error("the pipe was closed") {}
};

OutputError write_failure(const std::string& name, int error);

// Throws OutputError unless the file can grow by that much.
void check_room(const std::string& path, std::size_t bytes);

// If it fails, the file is cut back to its last whole line.
void write_lines(int descriptor, std::string_view lines, const std::string& name);

// Throws InputError if the file exists and may not be replaced, and OutputError if it could not be made.
void check_can_write(const std::string& path, bool replace);

// Throws OutputError for a device, a pipe or an open descriptor.
void check_is_no_stream(const std::string& path);

// Waits until a file or a folder is on the disk. Messages call it `name`.
void sync_file(const std::string& path, const std::string& name);

// A file, or standard output if the path is empty, that only ever ends with a whole row.
class RowWriter {
public:
    // The rows follow the file's first `kept_bytes`, and the rest of it is dropped.
    explicit RowWriter(const std::string& path, const std::string& name = "", std::uint64_t kept_bytes = 0);
    ~RowWriter();
    RowWriter(const RowWriter&) = delete;
    RowWriter& operator=(const RowWriter&) = delete;

    void add(const std::string& row) { waiting_ += row; }
    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }
    void flush();
    void sync();  // flushes, and waits for the disk

private:
    std::string name_;
    int descriptor_ = -1;
    bool owns_descriptor_ = false;
    std::string waiting_;
};

// A temporary file beside the real one, which takes its place at commit() or else is removed. It exists from
// the start, and the real one's permissions pass to it.
class Replacement {
public:
    explicit Replacement(const std::string& path);
    ~Replacement();
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;

    [[nodiscard]] const std::string& temporary() const { return temporary_; }
    void commit();

private:
    std::string name_;
    std::string target_;
    std::string temporary_;
    int descriptor_ = -1;  // which holds a lock on the temporary
};

// The file appears whole or not at all.
void write_whole(const std::string& path, const std::string& content);

void print(const std::string& text);

}  // namespace shoal::io
