/* The parts of libstdc++ that rest on our configuration of it.  */
/* { dg-options "-std=c++20 -O1" } */
#include <bits/stdc++.h>
#include <cassert>

namespace fs = std::filesystem;
using namespace std::chrono_literals;

template <typename Error, typename Body>
static bool
throws (Body body)
try
  {
    body ();
    return false;
  }
catch (const Error &)
  {
    return true;
  }

static void
check_text ()
{
  std::stringstream stream;
  stream << std::hex << 255 << ' ' << 1.5L << ' ' << std::boolalpha << true;
  assert (stream.view () == "ff 1.5 true");
  int number;
  long double wide;
  assert (stream >> number >> wide && number == 255 && wide == 1.5L);
  stream.exceptions (std::ios::failbit);
  assert (throws<std::ios::failure> ([&] { stream >> number; }));

  std::wostringstream wide_stream;
  wide_stream << L"w" << 12;
  assert (wide_stream.str () == L"w12" && std::to_string (0.5) == "0.500000");
  assert (throws<std::out_of_range> ([] { std::stoi ("99999999999"); }));

  char digits[32] = "";
  double parsed;
  std::from_chars (digits, std::to_chars (digits, digits + 31, 0.1).ptr, parsed);
  assert (parsed == 0.1 && std::string (digits) == "0.1");
}

static void
check_classes_of_characters ()
{
  using ctype = std::ctype<char>;
  const std::pair<ctype::mask, int (*) (int)> classes[]
      = { { ctype::upper, isupper }, { ctype::lower, islower },
          { ctype::alpha, isalpha }, { ctype::digit, isdigit },
          { ctype::space, isspace }, { ctype::print, isprint },
          { ctype::graph, isgraph }, { ctype::cntrl, iscntrl },
          { ctype::punct, ispunct }, { ctype::alnum, isalnum },
          { ctype::blank, isblank }, { ctype::xdigit, isxdigit } };
  for (int code = 0; code < 256; code++)
    {
      for (auto [mask, test] : classes)
        assert (!(ctype::classic_table ()[code] & mask) == !test (code));
      assert (std::toupper (char (code), std::locale ()) == char (toupper (code)));
      assert (std::tolower (char (code), std::locale ()) == char (tolower (code)));
    }
}

static void
check_files ()
{
  const fs::path folder = "library-test";
  fs::remove_all (folder);
  fs::create_directories (folder / "inner");
  std::ofstream (folder / "a") << "some text\n";
  fs::copy_file (folder / "a", folder / "inner/b");
  fs::rename (folder / "a", folder / "c");
  std::ifstream file (folder / "inner/b");
  std::string word;
  assert (file.seekg (5) >> word && word == "text");
  assert (fs::file_size (folder / "c") == 10 && !fs::exists (folder / "a"));
  assert (fs::canonical (folder / "inner/..") == fs::current_path () / folder);
  assert (std::distance (fs::recursive_directory_iterator (folder), {}) == 3);
  assert (throws<fs::filesystem_error> ([&] { return fs::file_size (folder / "a"); }));
  fs::create_directory (folder / "inner/deep");
  fs::create_symlink ("inner/deep", folder / "link");
  assert (fs::canonical (folder / "link/../b") == fs::canonical (folder / "inner/b"));
  assert (fs::remove_all (folder) == 6);
}

static void
check_one_thread ()
{
  std::mutex mutex;
  std::unique_lock lock (mutex);
  assert (throws<std::system_error> ([&] { lock.lock (); }) && !mutex.try_lock ());
  auto start = std::chrono::steady_clock::now ();
  assert (!std::condition_variable ().wait_for (lock, 2ms, [] { return false; }));
  std::this_thread::sleep_for (1ms);
  assert (std::chrono::steady_clock::now () - start >= 3ms);

  std::once_flag flag;
  int calls = 0;
  assert (throws<int> ([&] { std::call_once (flag, [] { throw 1; }); }));
  for (int i = 0; i < 2; i++)
    std::call_once (flag, [&] { calls++; });
  assert (calls == 1);

  assert (throws<std::system_error> ([] { std::thread ([] {}).join (); }));
  assert (std::async (std::launch::deferred, [] { return 7; }).get () == 7);
  std::shared_mutex shared;
  std::shared_lock reader (shared);
  assert (!shared.try_lock ());
}

int
main ()
{
  check_text ();
  check_classes_of_characters ();
  check_files ();
  check_one_thread ();
  std::random_device device;
  assert (device () != device () || device () != device ());
  assert (device.entropy () == 32);
  assert (std::abs (std::sqrt (std::complex (-4.0)) - std::complex (0.0, 2.0)) < 1e-9);
  std::pmr::monotonic_buffer_resource pool;
  assert (std::pmr::vector<int> (100, 1, &pool).back () == 1);
}
