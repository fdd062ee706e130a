C     Dense linear algebra in the style of the BLAS: a product of
C     matrices, and its LU factors with partial pivoting.
      SUBROUTINE KERNEL(CHECK)
      INTEGER N, LD, I, J, ROUND
      PARAMETER (N = 300, LD = 301)
      DOUBLE PRECISION CHECK, A(LD, N), B(LD, N), C(LD, N)
      COMMON /WORK/ A, B, C
      DO 30 ROUND = 1, 40
         DO 20 J = 1, N
            DO 10 I = 1, N
               A(I, J) = MOD(I * 37 + J * J + ROUND, 101) / 50D0 - 1
               B(I, J) = MOD(I * I + J * 53, 103) / 5D3
   10       CONTINUE
            A(J, J) = N
            B(J, J) = 1
   20    CONTINUE
         CALL GEMM(N, A, B, C, LD)
         CALL GETRF(N, C, LD)
         CHECK = CHECK + C(N, N) + C(N / 2, N)
   30 CONTINUE
      END

      SUBROUTINE GEMM(N, A, B, C, LD)
      INTEGER N, LD, I, J, L
      DOUBLE PRECISION A(LD, *), B(LD, *), C(LD, *)
      DO 40 J = 1, N
         DO 10 I = 1, N
            C(I, J) = 0
   10    CONTINUE
         DO 30 L = 1, N
            DO 20 I = 1, N
               C(I, J) = C(I, J) + B(L, J) * A(I, L)
   20       CONTINUE
   30    CONTINUE
   40 CONTINUE
      END

      SUBROUTINE GETRF(N, A, LD)
      INTEGER N, LD, I, J, K, P
      DOUBLE PRECISION A(LD, *), T
      DO 50 K = 1, N - 1
         P = K
         DO 10 I = K + 1, N
            IF (ABS(A(I, K)) .GT. ABS(A(P, K))) P = I
   10    CONTINUE
         DO 20 J = 1, N
            T = A(P, J)
            A(P, J) = A(K, J)
            A(K, J) = T
   20    CONTINUE
         DO 30 I = K + 1, N
            A(I, K) = A(I, K) / A(K, K)
   30    CONTINUE
         DO 40 J = K + 1, N
            CALL AXPY(N - K, -A(K, J), A(K + 1, K), A(K + 1, J))
   40    CONTINUE
   50 CONTINUE
      END

      SUBROUTINE AXPY(N, ALPHA, X, Y)
      INTEGER N, I
      DOUBLE PRECISION ALPHA, X(*), Y(*)
      DO 10 I = 1, N
         Y(I) = Y(I) + ALPHA * X(I)
   10 CONTINUE
      END
