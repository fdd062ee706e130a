/* Giving a native object the WebAssembly of its source.  The two ABIs differ
   from the preprocessor on, so that takes a second run of the compiler.  */

#define WANT_FRONT_END
#include "plugin/native/pieces.h"
#include "plugin/native/places.h"

#include <sys/prctl.h>

extern "C"
{
#include "plugin/native/second-run.h"
#include "support/replace-file.h"
}

/* From mkdeps.h, which GCC does not install.  */
void deps_add_dep (class mkdeps *, const char *);

namespace wasmopt
{

static bool leaves_out, saves;
static const char *saved_name;
/* What the preprocessor's run left for this one, if it was apart.  */
static wo_bytes handed_over;

/* The value of the last of our arguments that has START in it.  GCC's copy
   lacks a character for each '=' in the value.  */

static const char *
whole_value (const char *start)
{
  const char *value = nullptr;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    if (save_decoded_options[i].opt_index == OPT_fplugin_arg_)
      if (const char *found = strstr (save_decoded_options[i].arg, start))
        value = found + strlen (start);
  return value;
}

bool
read_carry_argument (const plugin_argument &argument)
{
  if (!strcmp (argument.key, "save-wasm"))
    {
      saves = true;
      saved_name = argument.value ? whole_value ("-save-wasm=") : nullptr;
      return true;
    }
  if (strcmp (argument.key, "no-wasm") != 0)
    return false;
  if (argument.value)
    error ("wasmopt: %qs takes no value", argument.key);
  leaves_out = true;
  return true;
}

/* The last of this compiler's options that is CODE, or null.  */

static const cl_decoded_option *
find_option (size_t code)
{
  for (unsigned i = save_decoded_options_count; i-- > 0;)
    if (save_decoded_options[i].opt_index == code)
      return &save_decoded_options[i];
  return nullptr;
}

/* The word after the last NAME on the command line of gcc itself, which is
   empty if there is none; or null if NAME is not there.  */

static const char *
driver_option (const char *name)
{
  static char **words = buildargv (getenv ("COLLECT_GCC_OPTIONS"));
  const char *value = nullptr;
  for (char **word = words; word && *word; word++)
    if (!strcmp (*word, name))
      value = word[1] ? word[1] : "";
  return value;
}

static bool
starts_with_any (const char *text, std::initializer_list<const char *> starts)
{
  for (const char *start : starts)
    if (startswith (text, start))
      return true;
  return false;
}

/* Whether OPTION says what the source means or how to optimise it, and not
   what machine it is for, what to warn of or what other files to write.  */

static bool
suits_wasm (const cl_decoded_option &option)
{
  if (option.opt_index >= N_OPTS)
    return false;
  const cl_option &about = cl_options[option.opt_index];
  const char *name = about.opt_text;
  /* GCC ignores these for the host, and they would hide wasi-libc.  */
  if (option.opt_index == OPT_I || option.opt_index == OPT_isystem)
    {
      const cl_decoded_option *multiarch = find_option (OPT_imultiarch);
      char *folder = lrealpath (option.arg);
      const char *rest = startswith (folder, "/usr/include")
                             ? folder + strlen ("/usr/include")
                             : nullptr;
      bool is_hosts = rest
                      && (!*rest
                          || (multiarch && *rest == '/'
                              && !strcmp (rest + 1, multiarch->arg)));
      free (folder);
      return !is_hosts;
    }
  if (about.flags & (CL_TARGET | CL_WARNING)
      || starts_with_any (name, { "-M",
                                  "-E",
                                  "-H",
                                  "-P",
                                  "-C",
                                  "-d",
                                  "-o",
                                  "-v",
                                  "-W",
                                  "--",
                                  "-pedantic",
                                  "-imulti",
                                  "-isysroot",
                                  "-fpch",
                                  "-fdump",
                                  "-fworking-directory",
                                  "-fdirectives-only",
                                  "-fdeps",
                                  "-fprofile",
                                  "-fbranch-probabilities",
                                  "-fauto-profile",
                                  "-fopt-info",
                                  "-fsave-optimization",
                                  "-fstack-check",
                                  "-fsanitize",
                                  "-ftree-parallelize",
                                  "-fcompare-debug",
                                  "-fpatchable",
                                  "-flto",
                                  "-flang-info" }))
    return false;
  return about.flags & (CL_C | CL_CXX | CL_OPTIMIZATION)
         || option.opt_index == OPT_g
         || starts_with_any (
             name, { "-O", "-ggdb", "-gdwarf", "-fcommon", "-ffast-math",
                     "-fvisibility", "-fstrict-overflow", "-fstack-protector",
                     "-ftrivial-auto-var-init", "-ffile-prefix-map",
                     "-fdebug-prefix-map", "-fpack-struct", "-fabi-version",
                     "-ffunction-sections", "-fdata-sections", "-fkeep-",
                     "-fgnu-tm" });
}

/* A header that only wasm32 includes is one of the object's sources too.  */

static void
add_dependencies (const wo_second_run &run)
{
  class mkdeps *list = has_c_family () ? cpp_get_deps (parse_in) : nullptr;
  if (!list || find_option (OPT_E))
    return;
  hash_set<const char *, false, nofree_string_hash> known;
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED (line_table); i++)
    if (const char *name
        = LINEMAP_FILE (LINEMAPS_ORDINARY_MAP_AT (line_table, i)))
      known.add (startswith (name, "./") ? name + 2 : name);
  for (unsigned i = 0; i < run.dependencies.count; i++)
    if (!known.contains (run.dependencies.items[i]))
      deps_add_dep (list, run.dependencies.items[i]);
}

static wo_bytes
make_piece ()
{
  wo_second_run run = {};
  run.is_cxx = lang_GNU_CXX ();
  run.source = find_option (OPT_SPECIAL_input_file)
                   ? find_option (OPT_SPECIAL_input_file)->arg
                   : "-";
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    {
      const cl_decoded_option &option = save_decoded_options[i];
      for (unsigned k = 0;
           k < option.canonical_option_num_elements && suits_wasm (option);
           k++)
        WO_PUSH (run.options, option.canonical_option[k]);
    }

  if (!lang_GNU_C () && !lang_GNU_CXX ())
    run.reason = "it is neither C nor C++";
  else if (find_option (OPT_fpreprocessed))
    run.reason = "it was preprocessed for the host";
  else if (flag_modules)
    run.reason = "C++ modules are compiled for one machine";
  else if (const char *fault = wo_compile_again (&run))
    fatal_error (UNKNOWN_LOCATION,
                 "wasmopt: the compilation for wasm32 was cut short: %s",
                 fault);
  add_dependencies (run);

  wo_piece piece = {};
  piece.is_cxx = run.is_cxx;
  piece.source
      = wo_read_text (strcmp (run.source, "-") ? run.source : "<stdin>");
  piece.reason = wo_read_text (run.reason ? run.reason : "");
  piece.object = wo_read_bytes (&run.object);
  wo_bytes bytes = {};
  wo_put_piece (&bytes, &piece);
  return bytes;
}

static void
check_writing (const char *name, bool succeeded)
{
  if (!succeeded)
    error_at (UNKNOWN_LOCATION, "wasmopt: cannot write %qs: %m", name);
}

static void
carry (void *, void *)
{
  if (seen_error () || (has_c_family () && pch_file))
    return;
  wo_bytes bytes = handed_over.size ? handed_over : make_piece ();
  wo_reader reader = wo_read_bytes (&bytes);
  wo_piece piece;
  if (const char *fault = wo_get_piece (&reader, &piece))
    fatal_error (UNKNOWN_LOCATION, "wasmopt: what the preprocessor left %s",
                 fault);

  const char *file
      = saved_name ? saved_name : concat (aux_base_name, ".wasm.o", nullptr);
  if (int length = (int) wo_remaining (&piece.reason))
    {
      inform (UNKNOWN_LOCATION, "%q.*s is compiled for the host only: %.*s",
              (int) wo_remaining (&piece.source),
              reinterpret_cast<const char *> (piece.source.next), length,
              reinterpret_cast<const char *> (piece.reason.next));
      if (saves)
        unlink_if_ordinary (file);
    }
  else if (saves)
    check_writing (file, wo_replace_with_packed (file, piece.object, 0666));

  wo_bytes names = {};
  prepare_places (piece, &names);
  piece.names = wo_read_bytes (&names);
  if (!leaves_out)
    add_piece (piece);
  wo_bytes_free (&names);
  wo_bytes_free (&bytes);
}

/* A piece takes a number among the symbols, and -fcompare-debug compares the
   numbers of the clones that come after it.  */

static void
carry_nothing (void *, void *)
{
  add_piece ({});
}

/* With -save-temps, gcc preprocesses in a run of its own, and only that run
   has the source and its macros.  It leaves the piece beside its output.  */

static const char *
hand_over_name (const char *preprocessed)
{
  return concat (preprocessed, WO_CARRIED_SECTION, nullptr);
}

static void
hand_over (void *, void *)
{
  if (seen_error ())
    return;
  wo_bytes piece = make_piece ();
  const char *name = hand_over_name (find_option (OPT_o)->arg);
  check_writing (name, wo_replace_file (name, piece.data, piece.size, 0666));
}

static void
take_over (const char *preprocessed)
{
  const char *name = hand_over_name (preprocessed);
  if (FILE *file = fopen (name, "rb"))
    {
      wo_put_stream (&handed_over, file);
      fclose (file);
      unlink (name);
    }
}

static void
refuse_wasm_output ()
{
  const char *output = driver_option ("-o");
  const char *suffix = output ? strrchr (output, '.') : nullptr;
  if (suffix && !strcasecmp (suffix, ".wasm"))
    fatal_error (UNKNOWN_LOCATION,
                 "%qs would hold x86-64 code; for WebAssembly, compile with "
                 "%qs and no %<-fplugin%>",
                 output,
                 lang_GNU_CXX () ? "wasm32-wasi-g++" : "wasm32-wasi-gcc");
}

void
install_carrying (const settings &chosen)
{
  /* gcc passes no signal on, and would leave us to finish alone.  */
  prctl (PR_SET_PDEATHSIG, SIGTERM);
  if (driver_option ("-E") || driver_option ("-M") || driver_option ("-MM"))
    return;
  refuse_wasm_output ();
  bool is_lto = !strcmp (lang_hooks.name, "GNU GIMPLE");
  if (!leaves_out)
    install_places (chosen);
  if (!leaves_out && is_lto)
    install_missing_pieces (chosen);
  if ((leaves_out && !saves) || is_lto || find_option (OPT_lang_asm))
    return;
  if (find_option (OPT_fcompare_debug_second))
    {
      if (!leaves_out)
        register_callback (chosen.plugin_name, PLUGIN_ALL_IPA_PASSES_START,
                           carry_nothing, nullptr);
      return;
    }

  const cl_decoded_option *input = find_option (OPT_SPECIAL_input_file);
  if (!input || !strcmp (input->arg, "-"))
    {
      if (!wo_keep_standard_input ())
        fatal_error (UNKNOWN_LOCATION, "wasmopt: cannot keep the input: %m");
    }
  else if (find_option (OPT_fpreprocessed))
    take_over (input->arg);

  if (!find_option (OPT_E))
    register_callback (chosen.plugin_name, PLUGIN_ALL_IPA_PASSES_START, carry,
                       nullptr);
  else if (find_option (OPT_o) && has_c_family ())
    register_callback (chosen.plugin_name, PLUGIN_FINISH, hand_over, nullptr);
}

} // namespace wasmopt
