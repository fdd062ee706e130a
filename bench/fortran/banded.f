C     The Cholesky factor of a band matrix, and solutions by it.  The
C     band is stored by columns, with the diagonal in the first row.
      SUBROUTINE KERNEL(CHECK)
      INTEGER N, KD, I, J, ROUND
      PARAMETER (N = 4000, KD = 48)
      DOUBLE PRECISION CHECK, AB(KD + 1, N), X(N)
      COMMON /WORK/ AB, X
      DO 40 ROUND = 1, 120
         DO 20 J = 1, N
            AB(1, J) = 2 * KD + ROUND
            DO 10 I = 2, KD + 1
               AB(I, J) = -1D0 / I
   10       CONTINUE
            X(J) = MOD(J, 17)
   20    CONTINUE
         CALL FACTOR(N, KD, AB, KD + 1)
         DO 30 I = 1, 4
            CALL SOLVE(N, KD, AB, KD + 1, X)
   30    CONTINUE
         CHECK = CHECK + X(N / 2)
   40 CONTINUE
      END

      SUBROUTINE FACTOR(N, KD, AB, LD)
      INTEGER N, KD, LD, I, J, K, M
      DOUBLE PRECISION AB(LD, *), T
      DO 40 J = 1, N
         AB(1, J) = SQRT(AB(1, J))
         M = MIN(KD, N - J)
         T = 1 / AB(1, J)
         DO 10 I = 2, M + 1
            AB(I, J) = AB(I, J) * T
   10    CONTINUE
         DO 30 K = 1, M
            T = AB(K + 1, J)
            DO 20 I = K, M
               AB(I - K + 1, J + K) = AB(I - K + 1, J + K)
     $                                - T * AB(I + 1, J)
   20       CONTINUE
   30    CONTINUE
   40 CONTINUE
      END

      SUBROUTINE SOLVE(N, KD, AB, LD, X)
      INTEGER N, KD, LD, I, J
      DOUBLE PRECISION AB(LD, *), X(*), T
      DO 20 J = 1, N
         X(J) = X(J) / AB(1, J)
         DO 10 I = 1, MIN(KD, N - J)
            X(J + I) = X(J + I) - X(J) * AB(I + 1, J)
   10    CONTINUE
   20 CONTINUE
      DO 40 J = N, 1, -1
         T = X(J)
         DO 30 I = 1, MIN(KD, N - J)
            T = T - AB(I + 1, J) * X(J + I)
   30    CONTINUE
         X(J) = T / AB(1, J)
   40 CONTINUE
      END
